// An actor or a prop, and its Goals.
import { countBy, countUntil, isOn } from "./sorted.js";

/** @import { Decision, MemberData } from "./data.js" */
/** @import { Run } from "./run.js" */

/**
 * @typedef {{goal: Goal, start: number, end: number}} Span its end is `Infinity` while it lasts
 * @typedef {object} Lane an actor's main Goals, or those of one layer
 * @property {Member} actor
 * @property {string | null} layer
 * @property {Goal[]} goals
 * @property {Span[]} spans when its Goals ran. They do not overlap
 * @property {Span[]} pauses when its Goals were put aside
 * @property {{time: number, goal: Goal}[]} failures
 * @typedef {{time: number, end: number, goal: Goal, behaviour: string, object: Member | null, depth: number,
 *   outcome: string}} Step a behaviour that runs inside a Goal
 * @typedef {{time: number, end: number, actor: Member, words: string, to: Member | null}} Line
 * @typedef {{time: number, end: number, name: string, cast: Member[], outcome: string}} Cutscene
 * @typedef {object} Feeling what an actor feels for one other
 * @property {number} start as the files have it
 * @property {{time: number, value: number}[]} changes
 * @property {{time: number, source: string, wording: string, change: number, times: number}[]} influences
 * @property {{time: number, event: string}[]} standings
 */

/** How many numbers a pose has: time, x, y, z and bearing. */
export const POSE = 5;

export class Member {
  /** When it came and went, by turns. @type {number[]} */
  presence = [];
  /** One pose after another, in the units of the data. @type {number[]} */
  track = [];
  /** The first is the main one. @type {Lane[]} */
  lanes = [];
  /** @type {Map<Member, Feeling>} */
  feelings = new Map();
  /** @type {Line[]} */
  lines = [];
  /** @type {{time: number, text: string}[]} */
  moments = [];

  /** @param {Run} run @param {MemberData} data @param {string} name numbered if an earlier actor had the same */
  constructor(run, data, name) {
    this.run = run;
    this.name = name;
    this.stageName = data.name;
    this.kind = data.kind;
    this.about = data.about ?? "";
    this.isActor = data.isActor;
    this.radius = data.radius;
    this.main = this.lane(null);
  }

  /** Adds the lane if it is new. @param {string | null} layer @returns {Lane} */
  lane(layer) {
    let lane = this.lanes.find((known) => known.layer === layer);
    if (!lane) this.lanes.push(lane = { actor: this, layer, goals: [], spans: [], pauses: [], failures: [] });
    return lane;
  }

  /** Adds the feeling if it is new. @param {Member} other */
  feeling(other) {
    let feeling = this.feelings.get(other);
    if (!feeling) this.feelings.set(other, feeling = { start: 0, changes: [], influences: [], standings: [] });
    return feeling;
  }

  /** @param {Member} other @param {number} time */
  affectionAt(other, time) {
    const changes = this.feelings.get(other)?.changes ?? [];
    return changes[countUntil(changes, time, (change) => change.time) - 1]?.value ?? 0;
  }

  /** @param {number} time */
  isPresentAt(time) {
    return isOn(this.presence, time);
  }

  /** The Goal that runs. @param {number} time @returns {Goal | undefined} */
  goalAt(time, { spans } = this.main) {
    const span = spans[countUntil(spans, time, ({ start }) => start) - 1];
    return span && time < span.end ? span.goal : undefined;
  }

  /** In metres and radians. @param {number} time */
  poseAt(time) {
    const [{ track }, { interval, grain }] = [this, this.run.setting];
    const index = Math.max(0, countBy(track.length / POSE, (pose) => track[pose * POSE] <= time) - 1);
    const from = track.length > 0 ? track.slice(index * POSE, (index + 1) * POSE) : [0, 0, 0, 0, 0];
    const to = (index + 1) * POSE < track.length ? track.slice((index + 1) * POSE, (index + 2) * POSE) : from;
    // No poses are stored while standing still, so after a gap, movement starts one interval before the next pose.
    const setOut = to[0] - from[0] < 2 * interval ? from[0] : to[0] - interval;
    const share = to[0] > setOut ? Math.max(0, (time - setOut) / (to[0] - setOut)) : 0;
    const metres = (/** @type {number} */ part) => (from[part] + (to[part] - from[part]) * share) * grain;
    return { x: metres(1), y: metres(2), z: metres(3), bearing: ((share < 0.5 ? from : to)[4] / 16) * Math.PI };
  }
}

export class Goal {
  /** It runs and is put aside by turns. @type {Span[]} */
  turns = [];
  /** @type {Step[]} */
  steps = [];
  /** @type {{time: number, outcome: string, reason: string | null, cause: string | null, by: Member | null} | null} */
  ending = null;
  #decision;

  /**
   * @param {Lane} lane @param {number} start @param {string} behaviour @param {Member | null} object
   * @param {string} source @param {Decision | string | null} decision
   */
  constructor(lane, start, behaviour, object, source, decision) {
    this.lane = lane;
    this.actor = lane.actor;
    this.start = start;
    this.behaviour = behaviour;
    this.object = object;
    this.source = source;
    this.#decision = decision;
    lane.goals.push(this);
    this.turn(start);
  }

  /** Puts it aside, or lets it run. @param {number} time */
  turn(time) {
    const [last, span] = [this.turns.at(-1), { goal: this, start: time, end: Infinity }];
    if (last) last.end = time;
    (this.turns.length % 2 === 0 ? this.lane.spans : this.lane.pauses).push(span);
    this.turns.push(span);
  }

  /** @param {NonNullable<Goal["ending"]>} ending */
  finish(ending) {
    this.ending = ending;
    this.turns[this.turns.length - 1].end = ending.time;
    if (ending.outcome === "failed") this.lane.failures.push({ time: ending.time, goal: this });
  }

  /** @returns {Decision | null} */
  get decision() {
    return typeof this.#decision === "string" ? JSON.parse(this.#decision) : this.#decision;
  }

  /** So far, if it is not over. */
  get end() {
    return this.ending?.time ?? this.actor.run.end;
  }

  get outcome() {
    return this.ending?.outcome ?? (this.turns.length % 2 === 0 ? "not yet resumed" : "running");
  }

  /** For how long it was put aside. */
  get aside() {
    return this.turns.reduce((sum, { start, end }, turn) => sum + (turn % 2) * (Math.min(end, this.end) - start), 0);
  }

  get title() {
    return this.object ? `${this.behaviour} → ${this.object.name}` : this.behaviour;
  }

  /** The cut-scene that it is a part in. */
  get cutscene() {
    const isIt = (/** @type {Cutscene} */ { name, time, cast }) =>
      name === this.behaviour && time <= this.start && cast.includes(this.actor);
    return this.source === "cutscene" ? this.actor.run.cutscenes.findLast(isIt) : undefined;
  }

  /** The behaviours that run inside it at a time, the outermost first. @param {number} time */
  stepsAt(time) {
    return this.steps.filter((step) => step.time <= time && time < step.end);
  }
}
