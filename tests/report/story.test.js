// The story, speech, cut-scenes, and the world's clocks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, click, drama, drawn, heading, list, open, painted, pointAtLane, press, reportFile, runCommand, screenshot, scrubTo, written } from "./support.js";
import { reportOn, reportOnTheGarden, sending } from "./worlds.js";

/** Ada reads and then greets Bea, over and over. At 30 s they have supper. */
const PLAY = `
kind.talker = { actor = true, traits.hasRead = false, tasks = [{ do = "read", when = "not hasRead" }, { do = "greet", object = "bea", when = "hasRead" }] }
kind.listener.actor = true
behaviour.read = { tell = "{actor} reads", stay = [{ wait = 5 }, { set = "hasRead", to = true }] }
behaviour.greet = { tell = "{actor} greets {object}", stay = [{ wait = 1 }, { say = "Good morning!", to = "object", for = 3 }, { wait = 1 }, { set = "hasRead", to = false }] }
behaviour.eat.stay = [{ wait = 6 }]
cutscene.supper.tracks.ada = [{ go = [0, 0, 3] }, { do = "eat" }, { say = "That was <b>good</b>.", for = 2 }]
cutscene.supper.tracks.bea = [{ wait = 1 }, { play = "wave", for = 1 }, { emit = "bell" }]
scene.bounds = { min = [-10, -10], max = [10, 10] }
scene.spawn = [{ name = "ada", kind = "talker" }, { name = "bea", kind = "listener", at = [6, 0, 0] }]`;
const supper = () => sending({ t: 30, cmd: "play_cutscene", cutscene: "supper" });

test("every line that is said in the garden is in the story, beside the timelines", async () => {
  const page = await reportOnTheGarden();
  const [timelines, story] = await Promise.all([".timeline", ".story"].map((panel) => page.locator(panel).boundingBox()));
  assert(timelines && story && story.y === timelines.y && story.x >= timelines.x + timelines.width);
  await choose(page, "Sentences to show", "all");
  const told = await page.locator(".sentences").evaluate(async (sentences) => {
    const seen = new Set();
    for (let size = -1; seen.size > size;) {
      size = seen.size;
      for (const row of sentences.children) seen.add(row.textContent);
      sentences.scrollTop = sentences.scrollHeight;
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
    return [...seen].join("\n");
  });
  const events = drama("run", "behaviours/garden", "--seed=2", "--for=600", "--commands=behaviours/garden/cutscenes/picnic.jsonl", "--json");
  const lines = events.split("\n").filter((line) => line.includes('"event":"say"')).map((line) => JSON.parse(line).text);
  assert(lines.length > 50);
  assert.deepEqual(lines.filter((words) => !told.includes(words.replace(/\.$/, ""))), []);
});

test("a sentence leads to its time, actor and Goal", async () => {
  const page = await reportOn(PLAY, "--for=300");
  await choose(page, "Actor", "bea");
  await page.locator(".sentence", { hasText: "Good morning" }).nth(1).click();
  await painted(page);
  assert.deepEqual([await list(page, "Actor").inputValue(), await heading(page)], ["ada", "greet → bea"]);
  assert.equal(await page.locator(".elapsed").textContent(), "0:16 / 5:00");
  await page.locator(".sentence", { hasText: "3:20" }).first().click();
  await painted(page);
  assert((await written(page, "timeline")).includes("3:30"));
});

test("a Goal in the timelines leads to its sentences", async () => {
  const page = await reportOn(PLAY, "--for=1000");
  await choose(page, "Time in view", "Infinity");
  await pointAtLane(page, 0.9);
  await click(page);
  if ((await heading(page)) === "read") await press(page, "Next Goal");
  const own = page.locator(".sentence.own");
  assert.match((await own.allTextContents()).join(), /^1[45]:\d\dAda greets Bea\.,1[45]:\d\d.*Good morning!"$/);
  const [row, frame] = [await own.first().boundingBox(), await page.locator(".sentences").boundingBox()];
  assert(row && frame && row.y >= frame.y && row.y + row.height <= frame.y + frame.height + 1);
});

test("speech is on the map, by its speaker, while it lasts", async () => {
  const page = await reportOn(PLAY, "--for=20");
  const bubble = async (/** @type {number} */ seconds) => {
    await scrubTo(page, seconds);
    return (await drawn(page, "map")).texts.find(({ text }) => text === "Good morning!");
  };
  assert.deepEqual([await bubble(5.5), await bubble(9.5)], [undefined, undefined]);
  const [words, { circles: [ada] }] = [await bubble(7), await drawn(page, "map")];
  assert(words && Math.hypot(words.x - ada.x, words.y - ada.y) < 40);
  assert.match(await pointAtLane(page, 0.35), /“Good morning!”$/);
});

test("a cut-scene shows what each of its cast does and says", async () => {
  const page = await reportOn(PLAY, "--for=50", supper());
  assert.match(await pointAtLane(page, 0.72), /^supper › eat, /);
  await click(page);
  assert((await written(page, "timeline")).includes("eat") && (await written(page, "map")).includes("ada · eat"));
  assert.deepEqual(await page.locator(".happening > span").allTextContents(), [
    "ada walks to [0.0, 0.0, 3.0]", "bea plays the clip wave", "bea emits bell", "ada eat 6.0 s", "ada That was <b>good</b>.",
  ]);
  assert.match(await page.locator(".why").innerText(), /The whole cut-scene: done/i);
  assert.match((await page.locator(".sentence.own").allTextContents()).join(), /That was <b>good<\/b>/);
  await page.locator(".happening", { hasText: "wave" }).click();
  await painted(page);
  assert.deepEqual([await list(page, "Actor").inputValue(), await page.locator(".elapsed").textContent()], ["bea", "0:31 / 0:50"]);
});

test("the farm's clocks are in the header, the ruler, the story and the Why panel", async () => {
  drama("run", "behaviours/playfarm", "--for=480", "--rate=20", "--report", reportFile);
  const page = await open();
  await scrubTo(page, 422.5);
  assert.equal(await page.locator(".faces").textContent(), "day 21:05 · weather 00:18");
  assert((await written(page, "timeline")).includes("21:00"));
  assert.match(await page.locator(".sentence:not(.later) .face").last().innerText(), /^2[01]:\d\d$/);
  await press(page, "Previous Goal");
  assert.match(await page.locator(".facts").innerText(), /\d:\d\d \(day \d\d:\d\d\)/);
  await screenshot(page, "farm");
});

const NAP = `
[kind.dog]
actor = true
tasks = [{ do = "nap", weight = 0 }, { do = "sniff" }]
schedule = [{ do = "nap", clock = "day", from = 21, to = 6, weight = 3000 }]
[behaviour]
nap.stay = [{ wait = 5 }]
sniff.stay = [{ wait = 5 }]
[scene]
clocks.day = { period = 240, start = 20 }
spawn = [{ name = "rex", kind = "dog" }]`;

test("a clock that is set or skipped jumps", async () => {
  const page = await reportOn(NAP, "--for=30", "--rate=10",
    sending({ t: 10, cmd: "set_clock", clock: "day", to: 3 }, { t: 20, cmd: "skip_time", seconds: 100 }));
  for (const [seconds, face] of [[5, /^day 20:30$/], [15, /^day 03:(29|30)$/], [25, /^day 14:(29|30)$/]]) {
    await scrubTo(page, Number(seconds));
    assert.match(await page.locator(".faces").innerText(), /** @type {RegExp} */ (face));
  }
});

test("a schedule explains the weight that it adds, and the lack of one", async () => {
  const page = await reportOn(NAP, "--for=30");
  await page.getByText("1 by the condition filter").click();
  assert.match(await page.locator("details").innerText(), /nap\s+no weight: 0 \(scheduled only for = 'day 21 to 6'\)/);
  await scrubTo(page, 18);
  assert.equal(await page.locator(".chosen .motive").innerText(), "schedule (day 21 to 6) adds 3000");
  assert.match(await runCommand(page, "code.decided"), /Clocks: day 21:\d\d\.[^]*schedule \(day 21 to 6\) adds 3000/);
});

test("a day of the village has its hours, its floors, and a cause for every early end", async () => {
  drama("run", "behaviours/village", "--for=1440", "--rate=10", "--report", reportFile);
  const page = await open();
  await scrubTo(page, 1260);
  assert.match(await page.locator(".faces").innerText(), /^day 0[0-4]:\d\d$/);
  assert.match(await page.locator(".floors button").nth(1).innerText(), /^Floor 1 · [1-9]/);
  await press(page, "Failures");
  await choose(page, "Outcome", "");
  const causes = await page.locator(".failure .cause").allTextContents();
  assert(causes.length > 20 && causes.every((cause) => cause.includes(" ")));
  await screenshot(page, "village");
});
