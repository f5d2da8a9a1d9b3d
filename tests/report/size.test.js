// The garden's people and things, ten times as many, for an hour.
import assert from "node:assert/strict";
import { cpSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drama, folder, list, open, press, reportFile, screenshot } from "./support.js";

/** @import { Page } from "playwright-core" */

const COUNTS = { villager: 60, child: 20, elder: 20, bench: 30, tree: 30, apple_tree: 20, flower_bed: 30 };

/** The median milliseconds from a jump of the scrubber to the frame after the one that shows it. @param {Page} page */
function scrubbingTime(page) {
  return page.locator(".scrubber").evaluate(async (/** @type {HTMLInputElement} */ scrubber) => {
    const times = [];
    for (let jump = 1; jump <= 41; jump++) {
      const start = performance.now();
      scrubber.valueAsNumber = ((jump * 0.618) % 1) * Number(scrubber.max);
      scrubber.dispatchEvent(new Event("input"));
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      times.push(performance.now() - start);
    }
    return Math.round(times.sort((a, b) => a - b)[20]);
  });
}

test("a hundred actors and an hour stay usable", async (context) => {
  const world = join(folder, "park");
  cpSync("behaviours/garden", world, { recursive: true });
  rmSync(join(world, "cutscenes"), { recursive: true });
  const spawns = Object.entries(COUNTS).map(([kind, count]) => `{ kind = "${kind}", count = ${count}, within = 50 }`);
  writeFileSync(join(world, "scene.toml"), `scene.spawn = [${spawns.join(", ")}]`);
  drama("run", world, "--for=3600", "--rate=10", "--report", reportFile);

  const megabytes = statSync(reportFile).size / 1e6;
  const page = await open();
  const loaded = await page.evaluate(() => Math.round(performance.now()));
  context.diagnostic(`${await page.locator("#summary").textContent()}: ${megabytes.toFixed(1)} MB, shown in ${loaded} ms`);
  // The bounds leave room for a busy machine.
  assert(megabytes < 15 && loaded < 15_000);
  await list(page, "Time in view").selectOption("Infinity");
  for (const tab of ["Timelines", "Failures", "Relationships", "Time spent"]) {
    await press(page, tab);
    const time = await scrubbingTime(page);
    context.diagnostic(`${tab}: ${time} ms for a jump in time`);
    assert(time < 250);
    await screenshot(page, `park-${tab.split(" ")[0].toLowerCase()}`);
  }
  await press(page, "Timelines");
  await list(page, "Time in view").selectOption("120000");
  await list(page, "Actor").selectOption({ index: 99 });
  do await press(page, "Previous Goal");
  while ((await page.locator(".chosen").count()) === 0);
  assert((await page.locator(".scroller").evaluate((panel) => panel.scrollTop)) > 2000);
  await screenshot(page, "park");
});
