// What is being looked at in a run. Panels that share a view move together.
import { clamp } from "./paint.js";

/** @import { Goal, Member } from "./member.js" */
/** @import { Run } from "./run.js" */

/** It dispatches `paint` at most once a frame, after it or its run has changed. */
export class View extends EventTarget {
  /** @type {Member | undefined} */
  actor;
  /** The selected Goal. It may be too short to be found by time. @type {Goal | undefined} */
  goal;
  /** The one for whom the actor's feeling is explained. @type {Member | undefined} */
  toward;
  #isStale = false;

  /** A view that is at the end of a growing run stays at its end. @param {Run} run */
  constructor(run) {
    super();
    this.run = run;
    this.time = run.start;
    this.actor = run.actors.at(0);
    let end = run.end;
    run.addEventListener("grow", () => {
      this.actor ??= run.actors.at(0);
      if (this.time >= end) this.lookAt(run.end);
      end = run.end;
      this.refresh();
    });
  }

  refresh() {
    if (this.#isStale) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      this.#isStale = false;
      this.dispatchEvent(new Event("paint"));
    });
  }

  /** @param {number} time @param {Member} [actor] @param {Goal} [goal] */
  lookAt(time, actor = this.actor, goal = undefined) {
    this.time = clamp(time, this.run.start, this.run.end);
    this.actor = actor;
    this.goal = goal ?? actor?.goalAt(this.time);
    this.refresh();
  }

  /** @param {Goal} goal */
  show(goal, time = goal.start) {
    this.lookAt(time, goal.actor, goal);
  }
}
