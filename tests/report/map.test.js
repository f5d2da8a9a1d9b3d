// The map's camera, labels and floors.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { choose, drawn, folder, painted, pointAt, press, screenshot, scrubTo, written } from "./support.js";
import { WALK, reportOn, sending } from "./worlds.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {number[]} offset from the middle of the map */
async function zoomIn(page, [x, y]) {
  await pointAt(page, ".map canvas", (width, height) => [width / 2 + x, height / 2 + y]);
  await page.mouse.wheel(0, -1200);
  await page.waitForFunction(() => Reflect.get(document.querySelector(".map canvas") ?? {}, "style").touchAction === "none");
}

test("a zoomed map keeps the chosen actor in view as time goes on, and finds the next one", async () => {
  const page = await reportOn(WALK, "--for=20");
  await zoomIn(page, [-95, 0]);
  for (const seconds of [1, 2, 5, 9, 3]) {
    await scrubTo(page, seconds);
    assert.deepEqual(await written(page, "map"), ["ada · walk"]);
  }
  await choose(page, "Actor", "bea");
  assert.equal(await pointAt(page, ".map canvas", (width, height) => [width / 2, height / 2]), "bea (waiter)");
});

test("a map that is zoomed in elsewhere points to the chosen actor, and its buttons find it", async () => {
  const page = await reportOn(WALK, "--for=20");
  await zoomIn(page, [150, -150]);
  const { texts, circles } = await drawn(page, "map");
  assert(circles.length === 0 && texts[0].text === "ada" && texts[0].x < 60);
  await press(page, "+");
  assert.deepEqual(await written(page, "map"), ["ada · walk"]);
  await press(page, "Fit");
  assert.deepEqual(await written(page, "map"), ["ada · walk", "bea"]);
});

test("no label lies on or by another's dot, however they crowd", async () => {
  const places = Array.from({ length: 9 }, (_, index) => [1.3 * (index % 3) + 0.3 * (index % 2), 0, 0.9 * Math.floor(index / 3)]);
  const page = await reportOn(`
    kind.person.actor = true
    scene.bounds = { min = [-10, -10], max = [10, 10] }
    scene.spawn = [${places.map((at, index) => `{ name = "person${index}", kind = "person", at = [${at}] }`)}]`, "--for=1");
  for (let zoom = 0; zoom < 3; zoom++) {
    const { texts, circles } = await drawn(page, "map");
    // The second circle is the ring around the first actor.
    const dots = circles.toSpliced(1, 1);
    assert(texts.length >= (zoom === 2 ? 9 : 7), `${texts.length} labels`);
    for (const { text, x, y, width } of texts) {
      const gaps = dots.map((dot) => Math.hypot(Math.max(0, Math.abs(dot.x - x) - width / 2), Math.max(0, Math.abs(dot.y - y) - 6.5)) - dot.radius);
      assert(gaps.every((gap, index) => text === `person${index}` || gap > 9), `${text}: ${gaps}`);
    }
    await screenshot(page, `labels-${zoom}`);
    await press(page, "+");
  }
});

/** A ramp leads up to a hill, which is as high as the loft. Ada is under the loft, and Bea is on it. */
function reportOnTheLoft() {
  const quads = [[-9, 0, 3, 0, -9, 9], [3, 0, 10, 3, -9, -3], [10, 3, 14, 3, -9, -3], [-8, 3, -2, 3, 2, 8]];
  const faces = quads.map(([x, y, toX, toY, z, toZ]) => `v ${x} ${y} ${z}\nv ${x} ${y} ${toZ}\nv ${toX} ${toY} ${toZ}\nv ${toX} ${toY} ${z}\nf -4 -3 -2 -1\n`);
  writeFileSync(join(folder, "loft.obj"), faces.join(""));
  const people = { ada: [-5, 0, 5], bea: [-4, 3, 4], cy: [12, 3, -6] };
  return reportOn(`
    kind.person.actor = true
    scene.level = { file = "loft.obj", cell_size = 0.2 }
    scene.spawn = [${Object.entries(people).map(([name, at]) => `{ name = "${name}", kind = "person", at = [${at}] }`)}]`,
  "--for=10", sending({ t: 5, cmd: "teleport", name: "ada", to: [-7, 3, 7] }));
}

test("the map shows one floor at a time, and a hill is not one", async () => {
  const page = await reportOnTheLoft();
  assert.deepEqual(await page.locator(".floors button").allTextContents(), ["Ground · 2", "Floor 1 · 1"]);
  assert.deepEqual(await written(page, "map"), ["ada", "cy"]);
  await press(page, "Floor 1");
  assert.deepEqual(await written(page, "map"), ["bea"]);
  await screenshot(page, "floors");
});

test("the map goes to the floor of the chosen actor", async () => {
  const page = await reportOnTheLoft();
  const floor = () => page.locator('.floors [aria-pressed="true"]').textContent();
  await scrubTo(page, 7);
  assert.equal(await floor(), "Floor 1 · 2");
  await choose(page, "Actor", "cy");
  await painted(page);
  assert.equal(await floor(), "Ground · 1");
});
