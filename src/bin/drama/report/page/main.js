// The report: reads the run out of the page, and lays the panels out.
import { keepInAddress } from "./address.js";
import { mountAffection } from "./affection.js";
import { mountFailures } from "./failures.js";
import { mountInspector } from "./inspector.js";
import { listenToKeys } from "./keys.js";
import { mountMap } from "./map.js";
import { mountMatrix } from "./matrix.js";
import { mountNews } from "./news.js";
import { mountOpinion } from "./opinion.js";
import { applyColours } from "./paint.js";
import { Run } from "./run.js";
import { mountSpent } from "./spent.js";
import { mountStory } from "./story.js";
import { mountTimeline } from "./timeline.js";
import { mountTransport } from "./transport.js";
import { View } from "./view.js";
import { clock, counted, element } from "./words.js";

/** @import { Part, Setting } from "./data.js" */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @returns {Promise<Setting & Part>} */
function unpack() {
  const packed = atob(byId("data").textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {Run} run */
function entitle({ setting: { world = "", options = [] }, actors, goals, skips, cutShort }) {
  const title = world.split(/[\\/]/).findLast((part) => part !== "") ?? world;
  const skipped = skips.length > 0 ? [`${clock(skips.reduce((sum, { length }) => sum + length, 0))} skipped`] : [];
  const failed = cutShort.filter(({ outcome }) => outcome === "failed").length;
  document.title = `${title} · Drama Princess`;
  byId("world").textContent = title;
  byId("summary").textContent = [counted(actors.length, "actor"), counted(goals.length, "Goal"), ...skipped, ...options].join(" · ");
  if (failed > 0) document.querySelector('[aria-controls="failures"]')?.append(" ", element("span", "badge", String(failed)));
}

/** @param {View} view */
function tabsOf(view) {
  const tabs = new Map([...document.querySelectorAll('[role="tab"]')].map((tab) => [tab.getAttribute("aria-controls") ?? "", tab]));
  let current = "";
  const open = (/** @type {string} */ wanted) => {
    current = tabs.has(wanted) ? wanted : "timelines";
    for (const [name, tab] of tabs) {
      tab.ariaSelected = String(name === current);
      byId(name).hidden = name !== current;
    }
    view.refresh();
  };
  for (const [name, tab] of tabs) tab.addEventListener("click", () => open(name));
  return { open, current: () => current };
}

async function showReport() {
  applyColours(document.documentElement);
  const data = await unpack();
  const run = new Run(data);
  run.add(data);
  entitle(run);
  const view = new View(run);
  const { toggle } = mountTransport(byId("transport"), view);
  const { step } = mountInspector(byId("inspector"), view);
  mountMap(byId("map"), view);
  for (const mount of [mountTimeline, mountStory]) mount(byId("timelines"), view);
  for (const mount of [mountAffection, mountOpinion, mountMatrix]) mount(byId("relationships"), view);
  mountFailures(byId("failures"), view);
  mountNews(byId("news"), view);
  mountSpent(byId("spent"), view);
  const opening = run.actors.find(({ main }) => main.goals.length > 0)?.main.goals[0];
  if (opening) view.show(opening);
  listenToKeys(view, { toggle, step });
  keepInAddress(view, tabsOf(view));
  document.body.ariaBusy = "false";
}

await showReport();
