// What the tests in node share.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { init } from "drama-princess";
import { REPOSITORY } from "../scripts/package.js";

/** @import { Command, DramaEvent, Stage } from "drama-princess" */

await init();

export const scratch = mkdtempSync(join(tmpdir(), "drama-web-"));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string} path */
export const inRepository = (path) => join(REPOSITORY, path);

/** Runs the native command. @param {string[]} words */
export function drama(...words) {
  return execFileSync(process.env.DRAMA ?? inRepository("target/debug/drama"), words, { cwd: REPOSITORY, encoding: "utf8", maxBuffer: 1 << 30 });
}

/** @param {string} text */
export const jsonLines = (text) => text.split("\n").filter((line) => line.trim() !== "").map((line) => JSON.parse(line));

/** @param {string} path @returns {(Command & {t: number})[]} */
export const readCommands = (path) => jsonLines(readFileSync(inRepository(path), "utf8"));

/** Ticks as `drama run` does, and returns every Event. @param {Stage} stage @param {number} seconds @param {(Command & {t: number})[]} commands */
export function play(stage, seconds, commands = []) {
  const rate = stage.library.contents.rate ?? 60;
  const first = Math.round(stage.time * rate);
  /** @type {DramaEvent[]} */
  const events = first === 0 ? stage.tick(0) : [];
  for (let tick = first; tick < first + seconds * rate; tick++) {
    for (const { t, ...command } of commands) if (Math.max(0, Math.ceil(t * rate - 1e-6)) === tick) stage.send(command);
    events.push(...stage.tickTo((tick + 1) / rate));
  }
  return events;
}
