import assert from "node:assert/strict";
import { test } from "node:test";
import { Library, Pose, Stage } from "drama-princess";
import { readWorld } from "drama-princess/node";
import { inRepository, play } from "../support.js";

const PARK = `
kind.girl = { actor = true, traits.coins = 2 }
kind.bench.offers = [{ do = "sit", label = "Sit down" }]
behaviour.sit.approach = [{ go = "object" }]
behaviour.sit.stay = [{ play = "sit_idle", for = 20 }]
behaviour.ask.stay = [{ await = "tea", options = [{ value = "'yes'", text = "Please" }] }]
scene.spawn = [{ name = "zoë", kind = "girl" }, { name = "bench", kind = "bench", at = [4, 0, 0] }]
`;
const park = () => new Stage(Library.fromText(PARK));

test("poses follow the objects as they come and go", () => {
  const stage = park();
  play(stage, 1);
  const [objects, poses] = [stage.objects, stage.poses().subarray(Pose.length)];
  assert.deepEqual(objects.map(({ name, isActor }) => [name, isActor]), [["bench", false], ["zoë", true]]);
  assert.deepEqual([...poses.subarray(Pose.position, Pose.facing)], stage.actor("zoë").position);
  assert.ok(poses[Pose.velocity] > 0.5 && poses[Pose.facing] > 0.99);
  stage.tick(0.1);
  assert.equal(stage.objects, objects);

  stage.send({ cmd: "despawn", name: "zoë", id: 7 });
  assert.ok(stage.tick(0).some(({ event, id }) => event === "despawn" && id === 7));
  assert.deepEqual([stage.objects.length, stage.poses().length, stage.poses()[Pose.position]], [1, Pose.length, 4]);
});

test("an actor says what it does, what it could do, and why", () => {
  const stage = park();
  assert.deepEqual(stage.menu("zoë"), [{ behaviour: "sit", object: "bench", label: "Sit down", icon: null }]);
  const { candidates, text } = stage.explain("zoë");
  assert.deepEqual(candidates.map(({ behaviour, object }) => [behaviour, object]), [["sit", "bench"]]);
  assert.match(text, /sit/);
  stage.send({ cmd: "keep_decisions" });
  stage.send({ cmd: "set_affection", actor: "zoë", toward: "bench", value: 0.5 });
  play(stage, 6);
  assert.deepEqual([stage.activities()[0].clip, stage.actor("zoë").goal?.phase, stage.actor("zoë").traits.coins], ["sit_idle", "stay", 2]);
  assert.equal(stage.explainFeeling("zoë", "bench").influences[0].kind, "set");
});

test("a question still waits after a load", () => {
  const [stage, other] = [park(), park()];
  stage.send({ cmd: "perform", actor: "zoë", behaviour: "ask" });
  play(stage, 1);
  assert.deepEqual(other.load(stage.save()), []);
  assert.equal(other.hash(), stage.hash());
  assert.deepEqual(other.questions().map(({ name, options }) => [name, options[0].text]), [["tea", "Please"]]);
});

test("edited files take effect in the running story", () => {
  const stage = park();
  play(stage, 6);
  stage.reload(Library.fromText(PARK.replace("sit_idle", "slouch")));
  play(stage, 6);
  assert.deepEqual([stage.actor("zoë").clip, stage.time, stage.library.contents.clips], ["slouch", 12, ["slouch"]]);
});

test("mistakes and warnings come with their file and line", () => {
  const problem = { file: "a/b.toml", line: 2, column: 10, text: "actr", message: "unknown key `actr`", suggestion: "actor" };
  assert.throws(() => Library.fromFiles({ "a/b.toml": "\nkind.dog.actr = true" }), (/** @type {import("drama-princess").DramaError} */ error) => {
    assert.deepEqual([error.kind, { ...error.problems[0], message: problem.message }], ["world", problem]);
    return error.message.includes("a/b.toml:2:10");
  });
  assert.deepEqual(Library.fromText("[behaviour.nap]").warnings().map(({ line, text }) => [line, text]), [[1, "nap"]]);
});

test("bad input throws an error that names the cause, and changes nothing", () => {
  const stage = park();
  const hash = stage.hash();
  const wrong = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  /** @type {[() => unknown, RegExp][]} */
  const cases = [
    [() => stage.send(wrong({ cmd: "goto" })), /did you mean `go_to`/],
    [() => stage.send(wrong(undefined)), /one JSON object/],
    [() => stage.send({ cmd: "go_to", actor: "zoë", to: [NaN, 0, 0] }), /finite, not NaN/],
    [() => stage.send({ cmd: "avatar", actor: "zoë", autopilot: Infinity }), /`autopilot` must be finite/],
    [() => stage.tick(-1), /3600/],
    [() => stage.tick(NaN), /3600/],
    [() => stage.tick(wrong(undefined)), /must be a number/],
    [() => stage.actor("zoe"), /did you mean `zoë`/],
    [() => stage.actor("bench"), /not an actor|a prop/],
    [() => stage.load(stage.save().subarray(0, 40)), /save/],
    [() => stage.load(wrong("text")), /Uint8Array/],
    [() => stage.reload(wrong(PARK)), /not a Library/],
    [() => new Stage(stage.library, { seed: 0.5 }), /`seed` must be a whole number/],
    [() => Library.fromFiles({ "world.txt": PARK }), /\.toml/],
    [() => Library.fromFiles({ "world.toml": new Uint8Array([255]) }), /world.toml.*UTF-8/],
    [() => Library.fromText("scene.level.file = 'town.obj'"), /town.obj.*not among the files/],
    [() => Library.fromText(`expression.deep = "${"(".repeat(50000)}"`), /world.toml:1/],
  ];
  for (const [call, message] of cases) assert.throws(call, { name: "DramaError", message });
  assert.equal(stage.hash(), hash);
  stage.free();
  assert.throws(() => stage.tick(0), /has been freed/);
});

test("a level is found from the file that names it, and its bake changes nothing", () => {
  const files = { "rules/w.toml": `${PARK}scene.level.file = "../floor.obj"`, "./floor.obj": "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4" };
  const library = Library.fromFiles(files);
  const stages = [library, Library.fromFiles({ ...files, "floor.obj.nav": library.bake() })].map((it) => new Stage(it));
  assert.deepEqual(play(stages[0], 2), play(stages[1], 2));
  assert.deepEqual([stages[1].groundNear([20, 0, 0], 1, 0.3), stages[1].groundNear([5, 0, 5], 1, 0.3)?.[0]], [null, 5]);
});

const MINE = `
kind.dwarf = { actor = true, tasks = [{ do = "dig", when = "game.ore(2) > 5" }] }
behaviour.dig.stay = [{ game.swing = { times = 3 } }, { wait = 100 }]
scene.spawn = [{ name = "gimli", kind = "dwarf" }]
`;

test("the game's values and steps are called, and a step's memory is saved", () => {
  /** @type {string[]} */
  const swings = [];
  /** @type {import("drama-princess").Game} */
  const game = {
    values: { ore: (cue) => 3 * Number(cue.arguments[0]) },
    steps: {
      swing(cue) {
        if (cue.moment === "interrupted") return "done";
        swings.push((cue.memory += "x"));
        if (cue.memory.length < Number(cue.data.times)) return "running";
        later.send({ cmd: "spawn", name: "gem", kind: "dwarf", at: [5, 0, 0] });
        return "done";
      },
    },
  };
  const [first, later] = [0, 1].map(() => new Stage(Library.fromText(MINE), { game }));
  while (swings.length === 0) first.tick(0.1);
  later.load(first.save());
  while (later.objects.length === 1) later.tick(0.1);
  assert.deepEqual(swings.slice(0, 3), ["x", "xx", "xxx"]);
  assert.throws(() => new Stage(Library.fromText(MINE)), /game.ore/);
});

test("what a callback throws comes out of the tick, and the Stage goes on", () => {
  /** @type {() => number} */
  let ore = () => assert.fail("the mine fell in");
  const stage = new Stage(Library.fromText(MINE), { game: { values: { ore: () => ore() }, steps: { swing: () => "done" } } });
  assert.throws(() => play(stage, 10), /the mine fell in/);
  ore = () => stage.time;
  assert.throws(() => play(stage, 10), /a callback can send Commands/);
  ore = () => 9;
  play(stage, 10);
  assert.equal(stage.actor("gimli").goal?.behaviour, "dig");
});

test("a malformed Command from a callback is thrown by its tick, and costs no other Command", () => {
  const swing = () => {
    stage.send(/** @type {never} */ ({ cmd: "nope" }));
    stage.send({ cmd: "despawn", name: "gimli" });
    return /** @type {const} */ ("done");
  };
  /** @type {Stage} */
  const stage = new Stage(Library.fromText(MINE), { game: { values: { ore: () => 9 }, steps: { swing } } });
  assert.throws(() => stage.tick(0.5), /nope/);
  stage.tick(0.5);
  assert.deepEqual([stage.time, stage.objects.length], [1, 0]);
});

test("an argument of the wrong type is named", () => {
  const [library, wrong] = [Library.fromText(PARK), /** @type {(value?: unknown) => never} */ ((value) => value)];
  /** @type {[() => unknown, RegExp][]} */
  const cases = [
    [() => new Stage(library, wrong(7)), /options/],
    [() => new Stage(library, wrong(null)), /options/],
    [() => new Stage(library, { game: { steps: { dig: wrong(3) } } }), /game.dig/],
    [() => new Stage(library).send({ cmd: "release", actor: "ada", id: wrong(1n) }), /`id`/],
    [() => new Stage(library).groundPolygons(wrong()), /`radius`/],
    [() => Library.fromText(wrong()), /text/],
  ];
  for (const [call, message] of cases) assert.throws(call, { name: "DramaError", message });
});

test("a report in many parts has the Goals, decisions and lines of a report in one", () => {
  const library = Library.fromFiles(readWorld(inRepository("behaviours/garden")));
  const [whole, pieces] = [1, 60].map((count) => {
    const stage = new Stage(library);
    stage.startReport(60);
    const parts = Array.from({ length: count }, () => {
      for (let tick = 0; tick < 600 / count; tick++) stage.tick(0.1);
      return /** @type {Record<string, unknown[][]>} */ (stage.reportPart());
    });
    const texts = parts.flatMap((part) => part.texts);
    return {
      members: parts.flatMap((part) => part.members),
      poses: parts[count - 1].poses.map((_, member) => parts.flatMap((part) => part.poses[member] ?? [])),
      goals: parts.flatMap((part) => part.goals).map(([time, actor, behaviour, , , , decision]) => [time, actor, texts[Number(behaviour)], decision]),
      decisions: parts.flatMap((part) => part.decisions).length,
      lines: parts.flatMap((part) => part.lines).map(([time, actor, words]) => [time, actor, texts[Number(words)]]),
    };
  });
  assert.ok(whole.goals.length > 20 && whole.lines.length > 0);
  assert.deepEqual(pieces, whole);
});
