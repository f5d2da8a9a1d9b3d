// Small worlds, and reports on them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drama, folder, open, reportFile } from "./support.js";

/** Ada walks east for 10 s and hugs Bea, whom she comes to like. Then both have nothing to do. */
export const WALK = `
[kind.walker]
actor = true
speed = 1
traits = { walked = false, hugged = false, enthusiasm = 0 }
tasks = [
  { do = "walk", when = "not walked" },
  { do = "hug", object = "bea", when = "walked and not hugged" },
  { do = "fly", when = "time > 999" },
]
[kind.waiter]
actor = true
[behaviour]
walk.stay = [{ go = [5, 0, 0] }, { set = "walked", to = true }]
hug.stay = [{ wait = 5 }, { set = "affection", to = 0.8 }, { set = "hugged", to = true }]
hug.partner.stay = [{ wait = 5 }]
fly.stay = []
[scene]
bounds = { min = [-10, -10], max = [10, 10] }
spawn = [{ name = "ada", kind = "walker", at = [-5, 0, 0] }, { name = "bea", kind = "waiter", at = [5, 0, 1] }]
`;

export const SERVE = { t: 5, cmd: "perform", actor: "mara", behaviour: "serve" };

/** @param {string} world @param {string[]} options */
export function reportOn(world, ...options) {
  const file = join(folder, "a world.toml");
  writeFileSync(file, world);
  drama("run", file, "--report", reportFile, ...options);
  return open();
}

/** The option that sends these Commands. @param {object[]} commands */
export function sending(...commands) {
  const file = join(folder, "sent.jsonl");
  writeFileSync(file, commands.map((command) => JSON.stringify(command)).join("\n"));
  return `--commands=${file}`;
}

/** @param {object[]} commands @param {string[]} options */
export function reportOnTheInn(commands, ...options) {
  return reportOn(readFileSync("tests/fixtures/inn.toml", "utf8"), sending(...commands), ...options);
}

/** Ten minutes that begin with the picnic. */
export function reportOnTheGarden() {
  drama("run", "behaviours/garden", "--seed=2", "--for=600", "--commands=behaviours/garden/cutscenes/picnic.jsonl", "--report", reportFile);
  return open();
}
