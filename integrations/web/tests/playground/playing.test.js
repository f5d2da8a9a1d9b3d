import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, openTab, press, sees, visit } from "./support.js";

test("time can be paused, skipped and sped up, and a save brings it back", async () => {
  const page = await visit("");
  await press(page, "Pause");
  const start = await clock(page);
  await press(page, /^Load/);
  await sees(page, "#notices", "no save");
  await press(page, /^Save/);
  await press(page, "+1 hour");
  assert.equal(await clock(page), start + 60);

  await page.reload();
  await page.waitForSelector('body[aria-busy="false"]');
  await press(page, "Pause");
  await press(page, "+1 hour");
  await press(page, /^Load/);
  assert.equal(await clock(page), start);

  await page.setInputFiles("#save-file", { name: "wrong.save", mimeType: "text/plain", buffer: Buffer.from("no save at all") });
  await sees(page, "#notices", /not a save|damaged/i);
  assert.equal(await clock(page), start);
  await press(page, "1×");
  await press(page, "4×");
  await press(page, "Pause");
  await sees(page, "#clock", /10:\d\d/);
});

test("the panels say why an actor acts, what it feels and what it remembers", async () => {
  const page = await visit("");
  await page.selectOption("#actor", "Marjory");
  for (const key of ["t", "t", "f", "f"]) await page.press("#pause", key);
  await sees(page, "#why .inspector", "Marjory (");
  await sees(page, "#why .candidate.chosen", "%");
  await openTab(page, "Feelings");
  await sees(page, "#feelings .opinion", /Marjory feels [+−]\d/);
  await openTab(page, "Memory");
  await sees(page, "#memory .memories", /Marjory remembers.*(Saw it|Heard from)/);
  await openTab(page, "Story");
  await sees(page, "#story .sentence", "Marjory");
  await press(page, "Pause");
  await page.locator("#story .sentence").first().click();
  await press(page, "Back to the present");
  await page.locator("#now").waitFor({ state: "hidden" });
});

test("the quest is played by keyboard, through a load in the middle of a question", async () => {
  const page = await visit("");
  /** Presses the digit of a button in the strip. @param {string} text */
  const pick = async (text) => {
    // In one step, since the menu changes as people pass by.
    await page.waitForFunction((text) => {
      const button = [...document.querySelectorAll("#strip button")].find((it) => it.textContent?.includes(text));
      return button && dispatchEvent(new KeyboardEvent("keydown", { code: `Digit${button.querySelector("kbd")?.textContent}` }));
    }, text);
  };
  const followHint = async (/** @type {string} */ hint) => {
    await sees(page, "#hint", hint);
    await page.keyboard.press("g");
  };
  await page.keyboard.press("1");
  await sees(page, "#you", "You are Robin");
  await page.keyboard.press("f");
  await followHint("Anselm");
  await pick("Ask what is wrong");
  await sees(page, "#strip", "I will find it");
  await page.press("#save", "Enter");
  await pick("no business of mine");
  await page.locator("#strip.menu").waitFor();
  await page.press("#load", "Enter");
  await pick("I will find it");
  await followHint("Children");
  await pick("TalkPip");
  await pick("silver cup?");
  await followHint("loft");
  await pick("Search the hay");
  await pick("Swear to steal no more");
  await followHint("back to Anselm");
  await pick("Give back the cup");
  await sees(page, "#strip", "Skip the cut-scene");
  await page.keyboard.press("x");
  await sees(page, "#hint", "The cup is home again");
  await page.keyboard.press("Escape");
  await sees(page, "#strip", "Play as Robin");
});

test("a cut-scene is played from the toolbar, and skipped", async () => {
  for (const [world, cutscene] of [["garden", "Picnic"], ["village", "In the loft"]]) {
    const page = await visit(`?world=${world}`);
    await press(page, "Cut-scenes");
    await press(page, cutscene);
    await press(page, "Skip the cut-scene");
    await page.locator("#strip.welcome").waitFor();
    assert.equal(await page.innerText("#notices"), "");
  }
});

test("an unknown world says so, and the others can still be picked", async () => {
  const page = await visit("?world=<b>atlantis</b>");
  await sees(page, "#trouble", "no world named “<b>atlantis</b>”");
  await press(page, "Worlds");
  await page.getByRole("link", { name: "The squirrels" }).click();
  await sees(page, "#why", "hazel (squirrel)");
});
