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
/**
 * @typedef {object} Drawn
 * @property {{text: string, x: number, y: number, width: number}[]} texts
 * @property {{x: number, y: number, radius: number}[]} circles
 */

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

/** Has each canvas keep the texts and the circles of its last painting. It runs in the page. */
function spyOnCanvases() {
  const pens = CanvasRenderingContext2D.prototype;
  const { scale, fillText, arc } = pens;
  const log = (/** @type {CanvasRenderingContext2D} */ pen) => /** @type {Drawn} */ (Reflect.get(pen.canvas, "drawn"));
  pens.scale = function (x, y) {
    Reflect.set(this.canvas, "drawn", { texts: [], circles: [] });
    scale.call(this, x, y);
  };
  pens.fillText = function (text, x, y, room) {
    log(this).texts.push({ text, x, y, width: Math.min(this.measureText(text).width, room ?? Infinity) });
    fillText.call(this, text, x, y, room);
  };
  pens.arc = function (x, y, radius, from, to) {
    log(this).circles.push({ x, y, radius });
    arc.call(this, x, y, radius, from, to);
  };
}

/** A page that may ask for nothing but addresses which begin with `allowed`. @param {string} allowed */
export async function newPage(allowed) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(allowed) || faults.push(`asked for ${request.url()}`));
  await page.addInitScript(spyOnCanvases);
  return page;
}

/** Opens the report that was written last. */
export async function open() {
  const address = pathToFileURL(reportFile).href;
  const page = await newPage(address);
  await page.goto(address);
  await loaded(page);
  return page;
}

/** @param {Page} page */
export async function loaded(page) {
  await page.locator('body[aria-busy="false"]').waitFor();
  await painted(page);
}

/** @param {Page} page */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** @param {Page} page @param {number} seconds */
export async function scrubTo(page, seconds) {
  await page.locator(".scrubber").fill(String(Math.round(seconds * 1000)));
  await painted(page);
}

/** @param {Page} page @param {string} name of a button or a tab */
export async function press(page, name) {
  await page.locator("button:visible:not(.sentence, .happening, .failure)", { hasText: name }).click();
  await painted(page);
}

/** @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** @param {Page} page @param {string} label */
export function list(page, label) {
  return page.locator(`select[aria-label="${label}"]`);
}

/** @param {Page} page @param {string} label of the list @param {string} option */
export async function choose(page, label, option) {
  await list(page, label).selectOption(option);
  await painted(page);
}

/** @param {Page} page */
export function heading(page) {
  return page.locator(".inspector h2").textContent();
}

/** What a panel's canvas shows. @param {Page} page @param {string} panel @returns {Promise<Drawn>} */
export function drawn(page, panel) {
  return page.locator(`.${panel} canvas`).evaluate((canvas) => Reflect.get(canvas, "drawn"));
}

/** @param {Page} page @param {string} panel */
export async function written(page, panel) {
  return (await drawn(page, panel)).texts.map(({ text }) => text);
}

/** @param {Page} page */
export async function tip(page) {
  return (await page.locator(".tip:visible").allTextContents()).join();
}

/** Points at a canvas, and gives its tip. @param {Page} page @param {string} selector @param {(width: number, height: number) => number[]} point */
export async function pointAt(page, selector, point) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  const [x, y] = point(box.width, box.height);
  await page.mouse.move(box.x + x, box.y + y);
  return tip(page);
}

/** In a lane of the timelines, or with -1 on the ruler. @param {Page} page @param {number} share of the time in view */
export function pointAtLane(page, share, lane = 0) {
  return pointAt(page, ".timeline canvas", (width) => [110 + (width - 120) * share, 34 + 24 * lane]);
}

/** @param {Page} page */
export async function click(page) {
  await page.mouse.down();
  await page.mouse.up();
  await painted(page);
}

/** Runs a command that the page gives. @param {Page} page @param {string} selector */
export async function runCommand(page, selector) {
  const command = String(await page.locator(selector).textContent()).replace(/^drama/, '"$0"');
  return execFileSync("sh", ["-c", command, DRAMA], { encoding: "utf8" });
}
