// Names the run, and starts each part of the page.
import { startInspector } from "./inspector.js";
import { startMap } from "./map.js";
import { startNews } from "./news.js";
import { startOpinion } from "./opinion.js";
import { startRelationships } from "./relationships.js";
import { actors, run, skips } from "./run.js";
import { startSpent } from "./spent.js";
import { startTimeline } from "./timeline.js";
import { startTransport } from "./transport.js";
import { lookAt, refresh } from "./view.js";
import { byId, clock, counted } from "./words.js";

const tabs = [...document.querySelectorAll('[role="tab"]')];

/** @param {Element} chosen */
function openTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
  }
  byId("zoom", HTMLElement).style.visibility = chosen === tabs[0] ? "" : "hidden";
  refresh();
}

const title = run.world.split(/[\\/]/).findLast((part) => part !== "") ?? run.world;
const skipped = skips.length > 0 ? [`${clock(skips.reduce((sum, { length }) => sum + length, 0))} skipped`] : [];
const summary = [counted(actors.length, "actor"), counted(run.goals.list.length, "Goal"), ...skipped, ...run.options];
document.title = `${title} · Drama Princess`;
byId("world", HTMLElement).textContent = title;
byId("summary", HTMLElement).textContent = summary.join(" · ");
for (const tab of tabs) tab.addEventListener("click", () => openTab(tab));
openTab(tabs[0]);
startTransport();
startMap();
startTimeline();
startInspector();
startRelationships();
startOpinion();
startNews();
startSpent();
const opening = actors.find((actor) => actor.goals.length > 0)?.goals[0];
lookAt(opening?.start ?? run.start, opening?.actor, opening);
