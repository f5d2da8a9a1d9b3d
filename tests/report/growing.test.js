// The panels as modules of another page, on a run that goes on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { newPage, painted, reportFile, written } from "./support.js";
import { reportOnTheGarden } from "./worlds.js";

/** @import { Page } from "playwright-core" */
/** @import { Part, Setting } from "../../src/bin/drama/report/page/data.js" */

/** The test answers every request itself, so nothing is looked up. */
const SITE = "http://playground.invalid/";
const PANELS = ["Transport", "Map", "Timeline", "Story", "Inspector", "Failures", "Matrix", "Affection", "Opinion", "News", "Spent"];

/** A page with every panel, once for each name. `add(name, part)` feeds those. @param {Setting} setting @param {string[]} names */
async function playground(setting, ...names) {
  const page = await newPage(SITE);
  const body = `<meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="panels.css"><script type="module">
    import { Run } from "./run.js";
    import { View } from "./view.js";
    ${PANELS.map((panel) => `import { mount${panel} } from "./${panel.toLowerCase()}.js";`).join("\n")}
    window.sets = {};
    window.start = (name, setting) => {
      const [view, holder] = [new View(new Run(setting)), document.body.appendChild(document.createElement("div"))];
      holder.id = name;
      const container = () => holder.appendChild(Object.assign(document.createElement("div"), { style: "width: 700px; height: 300px" }));
      sets[name] = { view, panels: [${PANELS.map((panel) => `mount${panel}`)}].map((mount) => mount(container(), view)) };
    };
    </script><body>`;
  await page.route(`${SITE}*`, (route) => {
    const file = route.request().url().slice(SITE.length);
    return route.fulfill(file ? { path: `src/bin/drama/report/page/${file}` } : { body, contentType: "text/html" });
  });
  await page.goto(SITE);
  for (const name of names) await page.evaluate(`start("${name}", ${JSON.stringify(setting)})`);
  return page;
}

/** @param {Page} page @param {string} name @param {Part} part */
async function add(page, name, part) {
  await page.evaluate(`sets.${name}.view.run.add(JSON.parse(${JSON.stringify(JSON.stringify(part))}))`);
  await painted(page);
}

test("panels follow a story that is fed to them as it happens", async () => {
  const page = await playground({ start: 0, interval: 100, grain: 1, behaviours: ["fish"], bounds: [[-9, -9], [9, 9]] }, "live");
  const why = () => page.locator(".why").innerText();
  await painted(page);
  assert.match(await why(), /no actors/);

  await add(page, "live", {
    end: 1000,
    members: [{ name: "ada", kind: "person", isActor: true, radius: 0.3 }],
    presence: [[0, 0]],
    poses: [[0, 0, 0, 0, 0]],
    decisions: [[500, 0, 0, 1, [["condition", 1]], [["fish", "", 1, 0, ["weight 1"], []]], [["nap", "", "condition", "not tired"]]]],
    goals: [[500, 0, "fish", null, "task", null, 0]],
  });
  assert.match(await why(), /fish\s+A Task · 0:00 · 0\.5 s · running/);
  await page.getByText("1 by the condition filter").click();

  await add(page, "live", { end: 4000, lines: [[3000, 0, "A bite!", null, 2000]], story: [[3000, "Ada shouts.", 0, [0]]] });
  assert.match(await why(), /3\.5 s · running[^]*A bite![^]*not tired/);
  assert((await written(page, "map")).includes("A bite!"));
  assert.deepEqual(await page.locator(".sentence.own").allTextContents(), ["0:03Ada shouts."]);

  // A reader who has gone back stays there.
  await page.locator(".scrubber").fill("2000");
  await add(page, "live", {
    end: 9000,
    members: [{ name: "bea", kind: "person", isActor: true, radius: 0.3 }],
    presence: [[5000, 1]],
    poses: [[], [5000, 3, 0, 0, 0]],
    ends: [[6000, 0, "failed", "game", "the line broke", null]],
    affections: [[6000, 0, 1, -40]],
  });
  assert.equal(await page.locator(".elapsed").textContent(), "0:02 / 0:09");
  assert.match(await why(), /5\.5 s · failed[^]*the line broke[^]*not tired/);
  assert.deepEqual(await page.locator(".failure .cause, .legend button").allTextContents(), ["the line broke", "+0.00 bea"]);
  assert((await written(page, "timeline")).includes("bea"));

  await page.evaluate("sets.live.panels.forEach((panel) => panel.remove())");
  await add(page, "live", { end: 10_000 });
  assert.equal(await page.locator(".drama-panel").count(), 0);
});

/** The part of a whole run that lies after one time, and up to another. @param {Part} whole @param {number} from @param {number} to @returns {Part} */
function slice(whole, from, to) {
  const isTimed = (/** @type {[string, unknown]} */ [key, rows]) =>
    !["poses", "polygons", "obstacles", "links", "doors", "bounds"].includes(key) && Array.isArray(rows) && Array.isArray(rows[0]);
  const lists = /** @type {[string, number[][]][]} */ (Object.entries(whole).filter(isTimed));
  const poses = whole.poses?.map((deltas) => {
    let time = 0;
    return deltas.filter((delta, index) => (time += index % 5 === 0 ? delta : 0) > from && time <= to);
  });
  const once = from < 0 ? { texts: whole.texts, members: whole.members, usage: whole.usage, decisions: whole.decisions } : { decisions: [] };
  return { ...Object.fromEntries(lists.map(([key, rows]) => [key, rows.filter(([time]) => time > from && time <= to)])), ...once, poses, end: to };
}

test("the garden in twenty parts ends up as the garden in one, on the same page", async () => {
  await reportOnTheGarden();
  const [, packed] = /id="data">(.*?)</.exec(readFileSync(reportFile, "utf8")) ?? [];
  /** @type {Setting & Part} */
  const data = JSON.parse(inflateSync(Buffer.from(packed, "base64")).toString());
  const { start, interval, grain, behaviours, bounds } = data;
  const page = await playground({ start, interval, grain, behaviours, bounds }, "whole", "grown");
  await add(page, "whole", data);
  for (let end = 30_000; end <= data.end; end += 30_000) {
    await add(page, "grown", slice(data, end === 30_000 ? -1 : end - 30_000, end));
    assert.match(await page.locator("#grown .elapsed").innerText(), /^(\d+:[03]0) \/ \1$/);
  }
  for (const name of ["whole", "grown"]) await page.evaluate(`sets.${name}.view.lookAt(300000, sets.${name}.view.run.actors[3])`);
  await painted(page);
  for (const shown of [".why", ".failures", ".legend", ".opinion", ".news option", ".spent", ".sentence.own"]) {
    const [whole, grown] = await Promise.all(["whole", "grown"].map((name) => page.locator(`#${name} ${shown}`).allTextContents()));
    assert.deepEqual(grown, whole, shown);
  }
  const [whole, grown] = await page.locator(".map canvas").evaluateAll((maps) => maps.map((map) => Reflect.get(map, "drawn")));
  assert(whole.circles.length > 10);
  assert.deepEqual(grown, whole);
});
