// What is being looked at. Every part of the page is drawn from this.
import { clamp } from "./paint.js";
import { actors, goalAt, run } from "./run.js";

/** @import { Goal, Member } from "./run.js" */

export const view = {
  time: run.start,
  actor: actors.at(0),
  /** The selected Goal. It may be too short to be found by time. @type {Goal | undefined} */
  goal: undefined,
  /** The one for whom the actor's feeling is explained. @type {Member | undefined} */
  toward: undefined,
};

/** @type {(() => void)[]} */
const painters = [];
let isStale = false;

/** Schedules a full redraw before the next frame. */
export function refresh() {
  if (isStale) return;
  isStale = true;
  requestAnimationFrame(() => {
    isStale = false;
    for (const paint of painters) paint();
  });
}

/** Calls `paint` whenever the view has changed, while `area` is shown. @param {HTMLElement} area @param {() => void} paint */
export function keepPainted(area, paint) {
  painters.push(() => area.clientWidth > 0 && paint());
  new ResizeObserver(refresh).observe(area);
}

/** @param {number} time @param {Member} [actor] @param {Goal} [goal] */
export function lookAt(time, actor = view.actor, goal = undefined) {
  view.time = clamp(time, run.start, run.end);
  view.actor = actor;
  view.goal = goal ?? (actor && goalAt(actor, view.time));
  refresh();
}
