// Keys, tips, and what the page remembers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, heading, list, loaded, painted, pointAt, press, scrubTo, tip } from "./support.js";
import { WALK, reportOn, reportOnTheGarden, sending } from "./worlds.js";

/** @import { Page } from "playwright-core" */

/** @type {Record<string, (page: Page) => Promise<void>>} */
const CLICKS = {
  "a list that drops down": async (page) => {
    await list(page, "Actor").click();
    await page.keyboard.press("Escape");
  },
  "the list of deeds": async (page) => {
    await press(page, "News");
    await page.locator(".news option").first().click();
  },
  "a tab": (page) => press(page, "Time spent"),
  "Next Goal": (page) => press(page, "Next Goal"),
};

for (const [control, clickIt] of Object.entries(CLICKS)) {
  test(`after a click on ${control}, the arrows and Space work the time`, async () => {
    const deed = { t: 1, cmd: "deed", deed: "yawn", doer: "ada" };
    const page = await reportOn(`deed.yawn.tell = "{doer} yawned"\n${WALK}`, "--for=600", "--rate=10", sending(deed, { ...deed, t: 2 }));
    await clickIt(page);
    const time = () => page.locator(".scrubber").evaluate((/** @type {HTMLInputElement} */ scrubber) => scrubber.valueAsNumber);
    const choices = () => Promise.all(["Actor", "Deed"].map((label) => list(page, label).inputValue()));
    const [before, chosen] = [await time(), await choices()];
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await painted(page);
    assert.deepEqual([await time(), await choices()], [before + 1000, chosen]);
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.equal(await page.locator(".play").textContent(), label);
    }
    assert((await time()) >= before + 1000);
  });
}

test("a control that was reached with Tab keeps its keys", async () => {
  const page = await reportOn(WALK, "--for=20");
  await press(page, "Timelines");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.deepEqual([await page.locator("#failures").isVisible(), await page.locator(".play").textContent()], [true, "Play"]);
});

test("a tip goes when time has moved its subject away", async () => {
  const page = await reportOn(WALK, "--for=20");
  assert.equal(await pointAt(page, ".map canvas", (width, height) => [width / 2 - (height - 24) / 4, height / 2]), "ada (walker): walk");
  await page.keyboard.press("Shift+ArrowRight");
  await painted(page);
  assert.equal(await tip(page), "");
});

test("Time spent counts the chosen actor's Goals apart from everyone's", async () => {
  const page = await reportOn(WALK, "--for=20");
  await press(page, "Time spent");
  await choose(page, "Actor", "bea");
  const counts = async (/** @type {string} */ behaviour) => {
    const cells = await page.locator(".spent tr", { hasText: behaviour }).locator("td").allTextContents();
    return [cells[3], cells[8]];
  };
  assert.deepEqual(await page.locator(".groups th").allTextContents(), ["", "bea", "Everyone"]);
  assert.deepEqual([await counts("hug"), await counts("walk")], [["1", "2"], ["", "1"]]);
});

test("the Why panel starts each Goal at its top", async () => {
  const page = await reportOnTheGarden();
  await page.addStyleTag({ content: "aside { height: 200px; }" });
  await scrubTo(page, 300);
  do await press(page, "Previous Goal");
  while ((await page.locator(".chosen").count()) === 0);
  const why = page.locator(".why");
  assert.equal(await why.evaluate((panel) => Object.assign(panel, { scrollTop: 40 }).scrollTop), 40);
  await page.keyboard.press("[");
  await painted(page);
  assert.deepEqual(await why.evaluate((panel) => [panel.scrollTop, panel.scrollHeight > panel.clientHeight]), [0, true]);
});

test("a reload keeps the time, the actor, the Goal and the tab", async () => {
  const page = await reportOn(WALK, "--for=20");
  await choose(page, "Actor", "bea");
  await scrubTo(page, 12.5);
  await press(page, "Time spent");
  await page.waitForURL(/tab=spent/);
  await page.reload();
  await loaded(page);
  assert.deepEqual(
    [await page.locator(".scrubber").inputValue(), await list(page, "Actor").inputValue(), await heading(page), await page.locator("#spent").isVisible()],
    ["12500", "bea", "hug → ada", true],
  );
});

test("an address that does not fit the run opens what it can", async () => {
  const page = await reportOn(WALK, "--for=20");
  await page.goto(`${page.url().split("#")[0]}#t=1e99&actor=nobody&goal=-7&tab=%3Cb%3E`);
  await page.reload();
  await loaded(page);
  assert.deepEqual([await page.locator(".elapsed").textContent(), await page.locator("#timelines").isVisible()], ["0:20 / 0:20", true]);
});
