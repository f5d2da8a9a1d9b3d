import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Library, init } from "drama-princess";
import { unzipSync } from "fflate";
import { clock, openTab, press, sees, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const NEWCOMER = 'scene.spawn = [{ name = "zoë", kind = "squirrel", at = [2, 0, 2] }]\n';

/** @param {Page} page @param {string} text */
async function write(page, text) {
  await page.press(".cm-content", "ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Opens the squirrels, with a new file. @param {string} text */
async function editing(text, hasPicture = false) {
  const page = await visit("?world=squirrel", { hasPicture });
  await openTab(page, "Edit");
  await sees(page, "#status", "Change anything");
  await press(page, "New file");
  await write(page, text);
  return page;
}

/** @param {Page} page @param {string} name */
const hasActor = (page, name, state = /** @type {"attached" | "detached"} */ ("attached")) => page.locator("#actor option", { hasText: name }).waitFor({ state });

test("a good edit takes effect in the running story, and a bad one is marked and leaves it running", async () => {
  const page = await editing("");
  await press(page, "+10 min");
  await write(page, NEWCOMER);
  await hasActor(page, "zoë");
  await sees(page, "#status", "live in the running story");

  await write(page, `${NEWCOMER}kind."🐿".actr = true\n`);
  await sees(page, "#problems", /mine.toml:2.*did you mean `actor`/);
  assert.equal(await page.innerText(".cm-lintRange-error"), "actr");
  await hasActor(page, "zoë");
  const before = await clock(page);
  assert.ok(before >= 600);
  while ((await clock(page)) === before);

  await page.reload();
  await sees(page, "#status", "1 mistake");
  await hasActor(page, "hazel");
  await page.selectOption("#file", "scene.toml");
  await press(page, /mine.toml:2/);
  assert.equal(await page.inputValue("#file"), "mine.toml");
});

test("edits survive a reload, and can be downloaded, shared and reset", async () => {
  const page = await editing(NEWCOMER);
  await hasActor(page, "zoë");
  await page.reload();
  await hasActor(page, "zoë");
  await sees(page, "#status", "live");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, /^Download$/)]);
  const files = unzipSync(readFileSync(await download.path()));
  await init();
  assert.ok(Library.fromFiles(files).contents.kinds.includes("squirrel"));
  assert.equal(Buffer.from(files["squirrel/mine.toml"]).toString(), NEWCOMER);

  await press(page, "Share");
  const link = await page.inputValue("#link");
  await page.keyboard.press("Escape");
  await hasActor(await visit(link), "zoë");
  await sees(await visit(link.slice(0, -12)), "#notices", "cut short or damaged");

  // A link leaves the visitor's own edits alone.
  await write(page, NEWCOMER.replace("zoë", "yan"));
  const own = page.url();
  await page.goto(link);
  await hasActor(page, "yan", "detached");
  await hasActor(page, "zoë");
  await sees(page, "#status", "live");
  await press(page, "Reset all");
  await sees(page, "#status", "Change anything");
  await page.reload();
  await hasActor(page, "zoë");
  await page.goto(own);
  await hasActor(page, "yan");

  await sees(page, "#status", "live");
  await press(page, "Reset all");
  await sees(page, "#status", "Change anything");
  await page.reload();
  await hasActor(page, "hazel");
  assert.equal(await page.locator("#actor option", { hasText: "yan" }).count(), 0);
});

test("keys, words and the world's own names are completed", async () => {
  const page = await editing("");
  for (const [text, wanted] of [
    ["[beh", "behaviour"],
    ["[kind.owl]\nsig", "sight"],
    ['[[scene.spawn]]\nat = [1, 0, 2]\nkind = "squ', "squirrel"],
    ['[behaviour.nap]\nstay = [\n  { say = "a, {b" }, # c = [\n  { pla', "play"],
    ['behaviour.nap.stay = [{ go = [1, 0, 1], gait = "r', "run"],
    ['kind.owl.tasks = [{ do = "find_', "find_food"],
    ['kind.owl.tasks = [{ do = "sit", when = "not dist', "distance"],
  ]) {
    await write(page, text);
    await page.keyboard.press("Control+Space");
    await sees(page, ".cm-completionLabel", new RegExp(`^${wanted}$`));
    await page.keyboard.press("Escape");
  }
});

test("a world's text stays text", async () => {
  const markup = "<img src=x><b id=made>";
  const page = await editing(`
    kind.parrot = { actor = true, traits.about = "${markup}", tasks = [{ do = "squawk", label = "${markup}" }] }
    behaviour.squawk.stay = [{ say = "${markup}" }, { narrate = "${markup}" }]
    scene.spawn = [{ name = "constructor", kind = "parrot" }]
  `, true);
  await sees(page, "#status", "live");
  await openTab(page, "Why");
  await page.selectOption("#actor", "constructor");
  await sees(page, "#why", markup);
  await sees(page, ".bubble", markup);
  await press(page, "Take control");
  await sees(page, "#strip", markup);
  await openTab(page, "Story");
  await sees(page, "#story", markup);
  await openTab(page, "Edit");
  await write(page, `"${markup}" = 1`);
  await sees(page, "#problems", markup);
  assert.equal(await page.locator('#made, img[src="x"]').count(), 0);
});
