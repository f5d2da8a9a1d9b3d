// Writes reports with the `drama` command, and opens them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

export const folder = mkdtempSync(join(tmpdir(), "drama-report-"));
export const reportFile = join(folder, "report.html");
export const DRAMA = process.env.DRAMA ?? "target/debug/drama";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
/** Whatever a page should never do. @type {string[]} */
const faults = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
export function drama(...words) {
  return execFileSync(DRAMA, words, { encoding: "utf8", maxBuffer: 1 << 30 });
}

/** Opens the report that was written last. */
export async function open() {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const address = pathToFileURL(reportFile).href;
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === address || faults.push(`asked for ${request.url()}`));
  await page.goto(address);
  await painted(page);
  return page;
}

/** @param {Page} page */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** @param {Page} page @param {number} seconds */
export async function scrubTo(page, seconds) {
  await page.locator("#scrubber").fill(String(Math.round(seconds * 1000)));
  await painted(page);
}

/** @param {Page} page @param {string} name of a button or a tab */
export async function press(page, name) {
  await page.locator("button", { hasText: name }).click();
  await painted(page);
}

/** @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
