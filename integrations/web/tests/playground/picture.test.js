import assert from "node:assert/strict";
import { test } from "node:test";
import { shippedWorlds } from "../../scripts/site.js";
import { openTab, press, screenshot, sees, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

/** How many colours the next frame has, roughly, and its mean brightness from 0 to 255. @param {Page} page */
function lookAt(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(100, 100).getContext("2d"));
    pen.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById("picture")), 0, 0, 100, 100);
    const pixels = [...new Uint32Array(pen.getImageData(0, 0, 100, 100).data.buffer)];
    return { colours: new Set(pixels.map((it) => it & 0xf0f0f0)).size, light: pixels.reduce((sum, it) => sum + ((it >> 8) & 255), 0) / pixels.length };
  });
}

for (const world of shippedWorlds()) {
  test(`${world} is drawn, with a name over an actor`, async () => {
    const page = await visit(`?world=${world}`, { hasPicture: true });
    await sees(page, ".tag.selected", await page.inputValue("#actor"));
    assert.ok((await lookAt(page)).colours > 25);
    await screenshot(page, world);
  });
}

test("a click selects an actor, and the keys steer it", async () => {
  const page = await visit("?world=garden", { hasPicture: true });
  await page.keyboard.press("p");
  const tag = page.locator(".tag:not(.selected) .name").filter({ visible: true }).first();
  await tag.waitFor();
  // The camera comes to rest.
  for (let last = ""; last !== (last = JSON.stringify(await tag.boundingBox()));) await page.waitForTimeout(500);
  const [name, box] = [await tag.locator("b").innerText(), await tag.boundingBox()];
  assert.ok(box);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height + 16);
  await sees(page, "#why", `${name} (`);
  for (const key of ["b", "p"]) await page.keyboard.press(key);
  await sees(page, "#you", `You are ${name}`);
  await page.keyboard.down("w");
  await sees(page, "#why h2", "follow_input");
  await page.keyboard.up("w");
  await sees(page, "#why .facts", /Ordered by the game.*(done|interrupted)/);
});

test("a phone's screen holds every control, a tap walks, and night falls", async () => {
  const page = await visit("", { hasPicture: true, viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });
  const outside = () => page.locator("header button, #side button, #side select").evaluateAll((all) =>
    all.filter((it) => it.checkVisibility() && (it.getBoundingClientRect().right > 360 || it.getBoundingClientRect().left < 0)).map((it) => it.textContent));
  assert.deepEqual(await outside(), []);
  const day = await lookAt(page);
  await press(page, "Play as Robin");
  await page.locator("#stick").waitFor();
  await page.tap("#picture", { position: { x: 300, y: 200 } });
  await sees(page, "#why h2", "go_to");
  await screenshot(page, "phone");
  await page.evaluate(() => Array.from({ length: 13 }, () => document.getElementById("skip")?.click()));
  await sees(page, "#clock", "☾");
  assert.ok((await lookAt(page)).light < 0.8 * day.light);
  await openTab(page, "Edit");
  await sees(page, "#status", "Change anything");
  assert.deepEqual(await outside(), []);
  await screenshot(page, "phone-editor");
});
