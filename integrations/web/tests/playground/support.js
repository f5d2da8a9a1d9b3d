// Opens the built playground in headless Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/site.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const server = await serve(0);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
/** Whatever a page should never do. @type {string[]} */
const faults = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Drawing without a graphics card is slow, so only the tests of the picture have one. It runs in the page. */
function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  Reflect.set(HTMLCanvasElement.prototype, "getContext", /** @this {HTMLCanvasElement} @param {string} kind */ function (kind) {
    return kind === "2d" ? getContext.call(this, kind) : null;
  });
}

/** A new visitor, with nothing stored. @param {string} address @param {BrowserContextOptions & {hasPicture?: boolean}} options */
export async function visit(address, { hasPicture = false, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, ...options });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(server.address) || faults.push(`asked for ${request.url()}`));
  page.on("dialog", (dialog) => dialog.accept(dialog.defaultValue()));
  if (!hasPicture) await page.addInitScript(withoutWebGl);
  await page.goto(new URL(address, server.address).href);
  await page.waitForSelector('body[aria-busy="false"]');
  return page;
}

/** Waits until an element has this text. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @param {Page} page @param {string | RegExp} name */
export const press = (page, name) => page.getByRole("button", { name }).first().click();

/** @param {Page} page @param {string} name */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** What the clock shows, in its smaller unit, once it has caught up. @param {Page} page */
export async function clock(page) {
  await page.waitForTimeout(250);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const [, large, small] = /(\d+):(\d+)/.exec(await page.innerText("#clock")) ?? [];
  return 60 * Number(large) + Number(small);
}

/** @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
