// Goals that end early, and behaviours that never run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, click, drama, heading, list, painted, pointAtLane, press, runCommand, screenshot, scrubTo, written } from "./support.js";
import { SERVE, reportOn, reportOnTheGarden, reportOnTheInn, sending } from "./worlds.js";

/** @import { Page } from "playwright-core" */

/** Bea refuses Ada's hug at once, at 4 s. Rex's walk fails at 8 s, and at 12 s a bang ends his nap. */
function reportOnMishaps() {
  return reportOn(`
    kind.person = { actor = true, traits.mood = 0.25 }
    kind.dog = { actor = true, traits.energy = 1, tasks = [{ do = "roam", when = "energy > 0.5" }, { do = "nap", when = "energy < 0.5" }] }
    behaviour.hug = { stay = [{ wait = 3 }], partner = { when = "mood > 0.5", stay = [{ wait = 3 }] } }
    behaviour.roam.approach = [{ wait = 99 }]
    behaviour.nap.stay = [{ wait = 99 }]
    behaviour.bark.stay = [{ wait = 99 }]
    shock.bang = { radius = 50, urgency = 1, offers = [{ do = "bark", when = "is(self, dog)" }] }
    scene.spawn = [{ name = "ada", kind = "person" }, { name = "bea", kind = "person", at = [1, 0, 0] }, { name = "rex", kind = "dog", at = [5, 0, 0] }]`,
  "--for=20", sending(
    { t: 4, cmd: "perform", actor: "ada", behaviour: "hug", object: "bea" },
    { t: 8, cmd: "set", object: "rex", var: "energy", value: 0.125 },
    { t: 12, cmd: "shock", shock: "bang", at: [5, 0, 1] },
  ));
}

/** @param {Page} page */
const causes = (page) => page.locator(".failure .cause").allTextContents();

/** Picks it from the list, and gives what the Why panel says, which `drama explain` must say too. @param {Page} page @param {string} behaviour */
async function causeOf(page, behaviour) {
  await press(page, "Failures");
  await choose(page, "Outcome", "");
  await page.locator(".failure", { hasText: behaviour }).first().click();
  await painted(page);
  const cause = await page.locator(".ending .cause").innerText();
  assert((await runCommand(page, "code.ended")).trimEnd().endsWith(`: ${cause}`));
  return cause;
}

test("a failure that takes no time has a mark in the timelines, which can be clicked", async () => {
  const page = await reportOnMishaps();
  await scrubTo(page, 15);
  assert.match(await pointAtLane(page, 0.206, -0.2), /^hug → bea, 0\.0 s, failed: bea refused/);
  const pixel = await page.locator(".timeline canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) =>
    [...(canvas.getContext("2d")?.getImageData(110 + (canvas.width - 120) * 0.2, 26, 1, 1).data ?? [])]);
  assert.deepEqual(pixel, [0xff, 0x5a, 0x52, 255]);
  await click(page);
  assert.equal(await heading(page), "hug → bea");
});

test("every early end in the garden is listed, with a cause", async () => {
  const page = await reportOnTheGarden();
  const events = drama("run", "behaviours/garden", "--seed=2", "--for=600", "--commands=behaviours/garden/cutscenes/picnic.jsonl", "--json");
  const ends = events.split("\n").filter((line) => line.includes('"goal_end"')).map((line) => JSON.parse(line).outcome);
  await press(page, "Failures");
  assert.equal((await causes(page)).length, ends.filter((outcome) => outcome === "failed").length);
  await choose(page, "Outcome", "");
  const early = ends.filter((outcome) => outcome !== "done").length;
  assert(early > 10);
  assert.equal((await causes(page)).filter((cause) => cause.includes(" ")).length, early);
  await page.locator(".failure").first().click();
  await screenshot(page, "failures");
});

test("failures are filtered by outcome, actor, behaviour and reason", async () => {
  const page = await reportOnMishaps();
  await press(page, "Failures");
  const listed = () => page.locator(".failure > :nth-child(3)").allTextContents();
  assert.deepEqual(await listed(), ["hug → bea", "roam"]);
  await choose(page, "Outcome", "");
  assert.deepEqual(await list(page, "Actor of the Goal").locator("option").allTextContents(), ["Anyone", "rex (2)", "ada (1)"]);
  for (const [label, option, expected] of [
    ["Outcome", "interrupted", "nap"], ["Actor of the Goal", "rex", "roam,nap"], ["Behaviour", "roam", "roam"], ["Reason", "refused", "hug → bea"],
  ]) {
    await choose(page, label, option);
    assert.equal((await listed()).join(), expected);
    await choose(page, label, "");
  }
});

test("an end says which Condition turned false, with which values", async () => {
  assert.equal(await causeOf(await reportOnMishaps(), "roam"), "`when` turned false: energy > 0.5 (energy = 0.125)");
});

test("an end says who refused and why, and leads to that actor", async () => {
  const page = await reportOnMishaps();
  assert.equal(await causeOf(page, "hug"), "bea refused: `partner.when` is false: mood > 0.5 (mood = 0.25)");
  await press(page, "Look at bea");
  assert.equal(await list(page, "Actor").inputValue(), "bea");
});

test("an end says what interrupted, and leads to that Goal", async () => {
  const page = await reportOnMishaps();
  assert.equal(await causeOf(page, "nap"), "it reacted to the Shock bang with bark");
  await press(page, "Go to bark");
  assert.equal(await heading(page), "bark");
});

test("a Goal that is resumed says so, and for what it was put aside", async () => {
  const page = await reportOnTheInn([SERVE], "--for=20");
  assert((await written(page, "timeline")).includes("polish, resumed"));
  await scrubTo(page, 12);
  const happenings = await page.locator(".happening").allTextContents();
  assert.deepEqual(happenings.filter((text) => /aside|again/.test(text)), ["0:05is put aside for serve", "0:09is taken up again"]);
});

test("of two Goals of one behaviour, the one that is put aside can end under the other", async () => {
  const page = await reportOn(`
    kind.cook.actor = true
    kind.pot = {}
    behaviour.stir = { suspends = true, approach = [{ wait = 2 }, { go = "object" }], stay = [{ wait = 99 }], leave = [{ wait = 1 }] }
    scene.spawn = [{ name = "ada", kind = "cook" }, { name = "soup", kind = "pot" }, { name = "stew", kind = "pot", at = [5, 0, 0] }]`,
  "--for=20", sending(...["soup", "stew"].map((object, turn) => ({ t: 5 * turn, cmd: "perform", actor: "ada", behaviour: "stir", object }))));
  assert.equal(await pointAtLane(page, 0.1), "stir → soup, 5.0 s and 3.0 s put aside, interrupted: the game ordered stir (stew)");
  assert.equal(await pointAtLane(page, 0.9), "stir → stew, 15.0 s, running");
});

test("a behaviour that ran as a step is told apart from those never chosen, always dropped and never offered", async () => {
  const page = await reportOn(`
    kind.dog = { actor = true, tasks = [{ do = "play", weight = 1e9 }, { do = "sulk" }, { do = "fly", when = "time < 0" }, { do = "wag", when = "time < 0" }] }
    behaviour.play.stay = [{ do = "roll" }, { do = "roll" }, { wait = 99 }]
    behaviour.roll.stay = [{ wait = 1 }]
    behaviour.wag = { layer = "tail", stay = [] }
    behaviour.sulk.stay = []
    behaviour.fly.stay = []
    behaviour.swim.stay = []
    scene.spawn = [{ name = "rex", kind = "dog" }]`, "--for=10");
  await press(page, "Time spent");
  const fates = (await page.locator(".fate").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  assert.equal(fates.length, 4);
  assert.match(fates[0], /^Ran only inside another Goal roll 2 times, in play$/i);
  assert.match(fates[1], /^Never ran: offered, but never chosen sulk a candidate 1 time, with a chance of <0\.1% at best$/i);
  assert.match(fates[2], /^Never ran: offered, but always dropped fly 1 time: `when` is false: time < 0 .* wag /i);
  assert.match(fates[3], /^Never ran: never offered, called or ordered swim$/i);
});
