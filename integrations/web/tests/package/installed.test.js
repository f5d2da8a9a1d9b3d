// The package as a game gets it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Library, Stage } from "drama-princess";
import { chromium } from "playwright-core";
import { PACKAGE } from "../../scripts/package.js";
import { serve } from "../../scripts/site.js";
import { inRepository, play, readCommands, scratch } from "../support.js";

/** A little above what it has, so that it does not grow unnoticed. docs/web.md gives the size. */
const MOST_GZIPPED_BYTES = 1_600_000;

/** @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8" });

const [packed] = JSON.parse(run("npm", "pack", PACKAGE, "--json", "--ignore-scripts"));
writeFileSync(join(scratch, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed.filename}`);
const dist = join(scratch, "node_modules/drama-princess/dist");
/** The first program of a page. @param {string} path */
const programOf = (path) => /```js\n(.*?)```/s.exec(readFileSync(inRepository(path), "utf8"))?.[1] ?? "";

test("it keeps its size limit, and has the library's version", (context) => {
  const code = readdirSync(dist).filter((name) => !name.endsWith(".d.ts"));
  const served = code.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
  context.diagnostic(`${packed.size} bytes packed, and ${served} served with gzip`);
  assert.ok(Math.max(packed.size, served) <= MOST_GZIPPED_BYTES);
  assert.equal(packed.version, /^version = "(.*)"/m.exec(readFileSync(inRepository("Cargo.toml"), "utf8"))?.[1]);
});

test("the manual's program runs in node", () => {
  for (const page of ["docs/web.md", "integrations/web/README.md"]) {
    writeFileSync(join(scratch, "first.js"), programOf(page));
    assert.match(run(process.execPath, "first.js"), /^sit_idle\nada plays stand_up\n/);
  }
});

test("it runs in a browser, with no bundler", async () => {
  const imports = JSON.stringify({ imports: { "drama-princess": "./node_modules/drama-princess/dist/index.js" } });
  writeFileSync(join(scratch, "index.html"), `<script type="importmap">${imports}</script><script type="module">${programOf("docs/web.md")}</script>`);
  const [server, browser] = [await serve(0, scratch), await chromium.launch({ executablePath: process.env.CHROMIUM })];
  try {
    const page = await browser.newPage();
    await Promise.all([page.waitForEvent("console", (message) => message.text() === "ada plays stand_up"), page.goto(server.address)]);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
});

test("its types fit the Events and readings that it really gives, and refuse a wrong Command", () => {
  const stage = new Stage(Library.fromText(readFileSync(inRepository("tests/it/files/fair.toml"), "utf8")));
  const commands = readCommands("tests/it/files/fair.jsonl").map((command) => ({ ...command, id: null }));
  const events = play(stage, Math.ceil(Math.max(...commands.map(({ t }) => t))) + 10, commands);
  // One of each shape is enough.
  const shapes = new Map(events.map((event) => [event.event + Object.entries(event).map(([key, it]) => key + (it === null)), event]));
  assert.ok(new Set(events.map(({ event }) => event)).size > 30);
  const actors = stage.activities().map(({ name }) => name);
  const samples = {
    "DramaEvent[]": [...shapes.values()],
    "ActorState[]": actors.map((name) => stage.actor(name)),
    "Activity[]": stage.activities(),
    "Door[]": stage.doors(),
    Contents: stage.library.contents,
  };
  writeFileSync(join(scratch, "game.ts"), [
    'import type * as drama from "drama-princess";',
    'import "drama-princess/node";',
    ...Object.entries(samples).map(([type, value], index) => `export const sample${index}: drama.${type} = ${JSON.stringify(value)};`),
    'export const right: drama.Command[] = [{ cmd: "go_to", actor: "a", to: [0, 0, 1], gait: "run" }, { cmd: "skip_cutscene", performance: 1 }];',
    "// @ts-expect-error: it needs `to`",
    'export const wrong: drama.Command = { cmd: "go_to", actor: "a" };',
  ].join("\n"));
  const compiler = join(PACKAGE, "node_modules/typescript/bin/tsc");
  run(process.execPath, compiler, "--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext", "game.ts");
});
