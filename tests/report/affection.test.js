// The chart of Affection.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, painted, pointAt, press, screenshot, scrubTo } from "./support.js";
import { reportOn, sending } from "./worlds.js";

/** @import { Page } from "playwright-core" */

/** At 5 s, Ada comes to love nine and to dislike Foe a little less. At 10 s she breaks with the first. */
async function reportOnFeelings() {
  const names = ["ada", "foe", ...Array.from({ length: 9 }, (_, index) => `pal${index}`)];
  const feel = (/** @type {number} */ t, /** @type {string} */ toward, /** @type {number} */ to) => ({ t, cmd: "set_affection", actor: "ada", toward, value: to });
  const page = await reportOn(`kind.person.actor = true
    scene.spawn = [${names.map((name, x) => `{ name = "${name}", kind = "person", at = [${x}, 0, 0] }`)}]`,
  "--for=20", sending(...names.slice(2).map((name, index) => feel(5 + index / 2, name, 0.9)), feel(10, "foe", -0.6), feel(15, "pal0", 0.1)));
  await press(page, "Relationships");
  await scrubTo(page, 18);
  return page;
}

/** @param {Page} page @param {number} seconds @param {number} affection */
function pointAtChart(page, seconds, affection) {
  return pointAt(page, ".affection canvas", (width, height) => [46 + ((width - 56) * seconds) / 20, 10 + ((height - 38) * (1 - affection)) / 2]);
}

test("nobody is left out of the chart", async () => {
  const page = await reportOnFeelings();
  const entries = await page.locator(".legend button").allTextContents();
  assert(entries.length === 10 && entries.includes("−0.60 foe"), String(entries));
  await press(page, "−0.60 foe");
  assert.match(await page.locator(".influences").innerText(), /^ada feels −0\.60 for foe/);
});

test("the chart has a scale", async () => {
  const { texts } = await drawn(await reportOnFeelings(), "affection");
  assert.deepEqual(texts.filter(({ x }) => x < 40).sort((a, b) => a.y - b.y).map(({ text }) => text), ["+1.0", "+0.5", "0", "−0.5", "−1.0"]);
});

test("the chart gives the value under the pointer", async () => {
  const page = await reportOnFeelings();
  assert.equal(await pointAtChart(page, 13.5, -0.55), "foe: −0.60 at 0:13");
  assert.equal(await pointAtChart(page, 18.5, 0.15), "pal0: +0.10 at 0:18");
});

test("the chart marks friendships, break-ups and feuds", async () => {
  const page = await reportOnFeelings();
  const signs = (await drawn(page, "affection")).texts.map(({ text }) => text).filter((text) => "♥×▼".includes(text));
  assert.equal(signs.sort().join(""), `×▼${"♥".repeat(9)}`);
  assert.equal(await pointAtChart(page, 5, 0.9), "pal0 becomes a friend: +0.90 at 0:05");
  assert.equal(await pointAtChart(page, 15, 0.1), "pal0 is a friend no more: +0.10 at 0:15");
});

test("on a phone, the chart has the screen's width, and no tab is wider than the screen", async () => {
  const page = await reportOnFeelings();
  await page.setViewportSize({ width: 375, height: 740 });
  await painted(page);
  const chart = await page.locator(".affection canvas").boundingBox();
  assert(chart && chart.width > 350 && chart.height >= 200, JSON.stringify(chart));
  assert(await page.locator(".legend button").evaluateAll((entries) =>
    entries.every((entry) => entry.scrollWidth <= entry.clientWidth && entry.getBoundingClientRect().right <= innerWidth)));
  await screenshot(page, "phone");
  for (const tab of ["Relationships", "Timelines", "Failures", "News", "Time spent"]) {
    await press(page, tab);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, tab);
  }
});
