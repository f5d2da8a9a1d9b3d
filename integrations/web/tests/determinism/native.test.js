// WebAssembly tells the same story as the native `drama` command, to the last bit.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Library, Stage } from "drama-princess";
import { readWorld } from "drama-princess/node";
import { shippedWorlds } from "../../scripts/site.js";
import { drama, inRepository, jsonLines, play, readCommands, scratch } from "../support.js";

/** @param {string} world */
const compile = (world) => Library.fromFiles(readWorld(inRepository(`behaviours/${world}`)));

/** @param {string} world @param {number} seed @param {number} seconds @param {string} [commands] */
function assertSameAsNative(world, seed, seconds, commands) {
  const [stage, save] = [new Stage(compile(world), { seed }), join(scratch, "native.save")];
  const events = play(stage, seconds, commands ? readCommands(commands) : []);
  const options = ["--json", `--seed=${seed}`, `--for=${seconds}`, `--save=${save}`, ...(commands ? [`--commands=${commands}`] : [])];
  const native = jsonLines(drama("run", `behaviours/${world}`, ...options));
  assert.equal(stage.hash(), native.pop().hash);
  assert.ok(readFileSync(save).equals(stage.save()), "the saves differ");
  assert.deepEqual(events, native);
  return stage;
}

for (const world of shippedWorlds()) {
  test(`${world} gives the same Events, hash and save as natively`, () => void assertSameAsNative(world, 3, 60));
}

test("the shipped worlds reach their stored hashes", () => {
  const line = (/** @type {string} */ world) => {
    const stage = new Stage(compile(world), { seed: 1 });
    stage.tick(0);
    for (let tick = 0; tick < 60 * 30; tick++) stage.tick(1 / 30);
    return `${stage.hash()} ${world}\n`;
  };
  assert.equal(shippedWorlds().map(line).join(""), readFileSync(inRepository("tests/fixtures/hashes.txt"), "utf8"));
});

test("the quest's Commands play it to its end, as they do natively", () => {
  const stage = assertSameAsNative("village", 0, 420, "behaviours/village/quest.jsonl");
  assert.equal(stage.worldVars().quest, "done");
});

test("a save and a recording from here go on natively", () => {
  const [stage, save, recording] = [new Stage(compile("garden"), { seed: 2n ** 64n - 1n }), join(scratch, "web.save"), join(scratch, "web.recording")];
  stage.startRecording();
  play(stage, 5);
  writeFileSync(save, stage.save());
  play(stage, 5);
  writeFileSync(recording, stage.stopRecording());
  assert.equal(jsonLines(drama("run", "behaviours/garden", "--json", "--for=5", `--load=${save}`)).pop().hash, stage.hash());
  assert.equal(jsonLines(drama("replay", recording, "--json")).pop().hash, stage.hash());
});
