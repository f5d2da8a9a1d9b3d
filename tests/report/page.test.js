// What a reader sees and can do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DRAMA, click, drama, folder, heading, list, open, painted, pointAt, pointAtLane, press, reportFile, screenshot, scrubTo } from "./support.js";
import { SERVE, WALK, reportOn, reportOnTheInn } from "./worlds.js";

test("the map follows the scrubber, and an actor can be picked on it", async () => {
  const page = await reportOn(WALK, "--for=20");
  const at = (/** @type {number} */ x, /** @type {number} */ z) =>
    pointAt(page, ".map canvas", (width, height) => [width / 2 + (x * (height - 24)) / 20, height / 2 + (z * (height - 24)) / 20]);
  assert.deepEqual([await at(-5, 0), await at(0, 0)], ["ada (walker): walk", ""]);
  await scrubTo(page, 5.2);
  assert.deepEqual([await at(-5, 0), await at(0, 0)], ["", "ada (walker): walk"]);
  assert.equal(await at(5, 1), "bea (waiter)");
  await click(page);
  assert.deepEqual([await list(page, "Actor").inputValue(), await heading(page)], ["bea", "No Goal"]);
});

test("a clicked Goal shows its odds, and what was dropped with the values", async () => {
  const page = await reportOn(WALK, "--for=20");
  assert.match(String(await pointAtLane(page, 0.65)), /^hug → bea, 5\.\d s, done$/);
  await click(page);
  assert.equal(await heading(page), "hug → bea");
  assert.match(await page.locator(".chosen").innerText(), /hug bea\s+100\.0%\s+weight\s1/);
  await page.getByText("2 by the condition filter").click();
  assert.match(await page.locator("details").innerText(), /walk\s+`when` is false: not walked \(walked = true\)/);
  await press(page, "Previous Goal");
  assert.equal(await heading(page), "walk");
  assert(await page.locator(".previous").isDisabled());
});

test("an invited actor's Goal leads to the decision of the one who asked", async () => {
  const page = await reportOn(WALK, "--for=20");
  await list(page, "Actor").selectOption("bea");
  await press(page, "Next Goal");
  assert.equal(await heading(page), "hug → ada");
  await press(page, "Why did ada ask?");
  assert.equal(await heading(page), "hug → bea");
});

test("relationships change with the time", async () => {
  const page = await reportOn(WALK, "--for=20");
  await press(page, "Relationships");
  const feeling = () => pointAt(page, ".matrix canvas", () => [140, 86]);
  assert.equal(await feeling(), "ada for bea: +0.00, and in return +0.00");
  await pointAt(page, ".affection canvas", (width, height) => [width - 14, height / 2]);
  await click(page);
  assert.equal(await page.locator(".elapsed").textContent(), "0:19 / 0:20");
  assert.equal(await feeling(), "ada for bea: +0.80, and in return +0.00");
});

test("time is summed by behaviour, for everyone and for one", async () => {
  const page = await reportOn(WALK, "--for=100");
  await press(page, "Time spent");
  const cells = await page.locator("#spent tr", { hasText: "walk" }).locator("td").allTextContents();
  assert.deepEqual([1, 3, 4, 6].map((column) => Math.round(parseFloat(cells[column]))), [10, 1, 10, 5]);
});

test("it plays to the end, and the keys step through it", async () => {
  const page = await reportOn(WALK, "--for=20");
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await page.getByText("0:09 / 0:20").waitFor();
  await list(page, "Speed").selectOption("64");
  await press(page, "Play");
  await page.getByText("0:20 / 0:20").waitFor();
  assert.equal(await page.locator(".play").textContent(), "Play");
});

test("the odds are those of the command that the page gives", async () => {
  drama("run", "behaviours/garden", "--seed=4", "--for=300", "--rate=30", "--report", reportFile);
  const page = await open();
  await scrubTo(page, 200);
  do await press(page, "Previous Goal");
  while ((await page.locator("summary", { hasText: "condition filter" }).count()) === 0);
  const command = String(await page.locator("code.decided").textContent()).replace(/^drama/, '"$0"');
  /** @type {{behaviour: string, chance: number, chosen: boolean, dropped: object | null}[]} */
  const candidates = JSON.parse(execFileSync("sh", ["-c", `${command} --json`, DRAMA], { encoding: "utf8" })).candidates;
  const chosen = candidates.find((candidate) => candidate.chosen);
  assert(chosen && (await page.locator(".chosen").innerText()).startsWith(chosen.behaviour));
  assert(Math.abs(parseFloat(await page.locator(".chosen b").innerText()) - 100 * chosen.chance) < 0.06);
  const tallies = await page.locator("summary", { hasText: "filter" }).allTextContents();
  const dropped = tallies.reduce((sum, tally) => sum + parseInt(tally), 0);
  assert.equal(dropped, candidates.filter((candidate) => candidate.dropped).length);

  await page.locator("summary", { hasText: "condition filter" }).click();
  await screenshot(page, "garden");
  for (const tab of ["Relationships", "Time spent"]) {
    await press(page, tab);
    await screenshot(page, `garden-${tab.split(" ")[0].toLowerCase()}`);
  }
});

test("names stay text", async () => {
  const [actor, prop, kind, deed] = ["</script><i id=a>", "<!--<script>", "<u id=b>&amp;\u2028", "</SCRIPT ><img src=c>"];
  const page = await reportOn(`
    kind."${kind}" = { actor = true, traits.about = "${deed}", affection."${kind}" = 0.5 }
    kind.thing.offers = [{ do = "${deed}" }, { do = "__proto__", when = "about == '${prop}'" }]
    behaviour = { "${deed}".stay = [{ wait = 9 }], __proto__.stay = [] }
    scene.spawn = [{ name = "${actor}", kind = "${kind}" }, { name = "${prop}", kind = "thing" }]
  `, "--for=5");
  assert.equal(await heading(page), `${deed} → ${prop}`);
  assert.equal(await list(page, "Actor").inputValue(), actor);
  assert.equal(await pointAtLane(page, 0.5), `${deed} → ${prop}, 5.0 s, running`);
  const told = String(await page.locator(".why").textContent());
  assert(told.includes(`(${kind}) ${deed}`) && told.includes(`about == '${prop}'`), told);
  for (const tab of ["Failures", "Relationships", "Time spent"]) await press(page, tab);
  assert((await page.locator("#spent").innerText()).includes(deed));
  assert.deepEqual([await page.locator("#a, #b, img").count(), await page.locator("script").count()], [0, 2]);
});

test("a run with nobody in it, or no time, has a page too", async () => {
  for (const [world, told] of [["", /no actors/], [WALK, /No Goal/]]) {
    const page = await reportOn(String(world), "--for=0");
    for (const tab of ["Failures", "Relationships", "News", "Time spent"]) await press(page, tab);
    assert.match(await page.locator(".why").innerText(), /** @type {RegExp} */ (told));
    assert.doesNotMatch(await page.locator("body").innerText(), /NaN|undefined/);
  }
});

test("a run from a save starts there, and an actor that despawns leaves the stage", async () => {
  const [save, commands] = [join(folder, "story.save"), join(folder, "commands.jsonl")];
  await reportOn(WALK, "--for=4", `--save=${save}`);
  writeFileSync(commands, '{"t": 6, "cmd": "despawn", "name": "ada"}');
  const page = await reportOn(WALK, "--for=4", `--load=${save}`, `--commands=${commands}`);
  assert.equal(await page.locator(".elapsed").textContent(), "0:04 / 0:08");
  assert.match(await page.locator(".why").innerText(), /walk[^]*\(despawned\)[^]*No decision of this run/);
  await scrubTo(page, 7);
  assert.equal(await heading(page), "Not on the stage");
});

test("namesakes are numbered, and one with no Goal gets a command that runs", async () => {
  const commands = join(folder, "again.jsonl");
  writeFileSync(commands, `{"t": 1, "cmd": "despawn", "name": "-x"}
    {"t": 2, "cmd": "spawn", "name": "-x", "kind": "idler", "at": [0, 0, 0]}`);
  const world = 'kind.idler.actor = true\nscene.spawn = [{ name = "-x", kind = "idler" }]';
  const page = await reportOn(world, "--for=4", `--commands=${commands}`);
  assert.deepEqual(await list(page, "Actor").locator("option").allTextContents(), ["-x", "-x (2)"]);
  await list(page, "Actor").selectOption("-x (2)");
  await painted(page);
  const command = (await page.locator("code.decided").innerText()).replace(/^drama/, '"$0"');
  assert.match(execFileSync("sh", ["-c", command, DRAMA], { encoding: "utf8" }), /At 2\.02 s, -x would choose/);
  const pieces = await page.locator("code.decided span").evaluateAll((words) => words.map((word) => word.getClientRects().length));
  assert.deepEqual([...new Set(pieces)], [1]);
});

test("the map shows the ground of a level", async () => {
  writeFileSync(join(folder, "floor.obj"), "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n");
  const shares = [];
  for (const level of ["", 'level = { file = "floor.obj", cell_size = 0.2 }']) {
    const page = await reportOn(WALK + level, "--for=2");
    shares.push(await page.locator(".map canvas").evaluate((/** @type {HTMLCanvasElement} */ map) => {
      const pixels = map.getContext("2d")?.getImageData(0, 0, map.width, map.height).data ?? [];
      let ground = 0;
      for (let at = 0; at < pixels.length; at += 4) ground += Number(pixels[at] === 0x30 && pixels[at + 1] === 0x3f);
      return ground / Math.min(map.width, map.height) ** 2;
    }));
    await screenshot(page, "level");
  }
  assert(shares[0] < 0.01 && shares[1] > 0.5, String(shares));
});

test("every shipped world can be looked through", async () => {
  for (const world of ["bird", "hamster_cage", "playfarm", "squirrel"]) {
    drama("run", `behaviours/${world}`, "--for=120", "--report", reportFile);
    const page = await open();
    await scrubTo(page, 70);
    await screenshot(page, world);
    await press(page, "Time spent");
    assert((await page.locator("#spent tbody tr").count()) > 1, world);
  }
});

test("a layer has a lane of its own, and a Goal that was put aside goes on", async () => {
  const page = await reportOnTheInn([SERVE], "--for=20");
  const polish = /^polish, 1[56]\.\d s and 4\.0 s put aside, running$/;
  assert.match(String(await pointAtLane(page, 0.1)), polish);
  assert.equal(await pointAtLane(page, 0.35), "serve, 4.0 s, done");
  assert.match(String(await pointAtLane(page, 0.35, -0.3)), polish);
  assert.match(String(await pointAtLane(page, 0.8)), polish);
  assert.match(String(await pointAtLane(page, 0.2, 2)), /^fetch/);
  assert.equal(await pointAtLane(page, 0.35, 1), "hum, 15.0 s, done");
  await click(page);
  assert.match(await page.locator(".why").innerText(), /hum\s+A Task · layer voice[^]*Chosen from 1 candidate/i);
  await scrubTo(page, 12);
  assert.equal(await heading(page), "polish");
  await screenshot(page, "layers");
  await press(page, "Time spent");
  const table = await page.locator("#spent").innerText();
  assert.match(table, /polish\s+(79|80)\.\d%.*\s(39|40)\.\d%/s);
  assert.match(table, /hum in voice[^a-rt-z]+37\.\d%/);
  assert.match(table, /no Goal[^a-z]+2\d\.\d%/);
});

test("a run from a save starts with its layers and the Goals that are put aside", async () => {
  const save = join(folder, "inn.save");
  await reportOnTheInn([SERVE], "--for=7", "--save", save);
  const page = await reportOnTheInn([], "--for=10", "--load", save);
  assert.equal(await pointAtLane(page, 0.1), "serve, 2.0 s, done");
  assert.equal(await pointAtLane(page, 0.5), "polish, 8.0 s and 2.0 s put aside, running");
  assert.match(String(await pointAtLane(page, 0.5, 1)), /^hum/);
});

test("skipped time is marked, and its Goals are counted and not listed", async () => {
  const page = await reportOnTheInn([SERVE, { t: 20, cmd: "skip_time", seconds: 3600 }], "--for=120");
  assert.match(await page.locator("#summary").innerText(), /^2 actors · \d\d? Goals · 1:00:00 skipped/);
  assert.match(String(await pointAtLane(page, 0.18, -1)), /^1:00:00 skipped, with \d\d Goals done: polish ×3\d/);
  assert.match(String(await pointAtLane(page, 0.5, 2)), /^stir, (99\.9|100\.0) s, running$/);
  await pointAtLane(page, 0.99);
  await click(page);
  await screenshot(page, "skip");
  // The command counts ticked time, as the page does.
  const [, at] = /--at=([\d.]+)/.exec(await page.locator("code.decided").innerText()) ?? [];
  const [, minutes, seconds] = /· (\d+):(\d\d) ·/.exec(await page.locator(".why").innerText()) ?? [];
  assert(Number(at) > 21 && Math.abs(Number(at) - 60 * Number(minutes) - Number(seconds)) <= 1, at);
});

test("a cooldown is given as a cause, and a blocked layer as a reason", async () => {
  const page = await reportOn(`
    kind.smith = { actor = true, tasks = [{ do = "work", cooldown = 60 }, { do = "nap", when = "time > 1" }, { do = "hum" }] }
    behaviour.work.stay = [{ wait = 5 }]
    behaviour.nap = { blocks = ["voice"], stay = [{ wait = 60 }] }
    behaviour.hum = { layer = "voice", stay = [{ wait = 60 }] }
    scene.spawn = [{ name = "ada", kind = "smith" }]`, "--for=10");
  await scrubTo(page, 8);
  await page.getByText("1 by the condition filter").click();
  assert.match(await page.locator("details").innerText(), /work\s+its `cooldown` is not over/);
  await pointAtLane(page, 0.2, 1);
  await click(page);
  assert.match(await page.locator(".why").innerText(), /Interrupted \(blocked\).*\s+nap blocks its layer/);
});
