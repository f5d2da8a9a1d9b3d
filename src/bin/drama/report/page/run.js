// A run, as far as it has got. `add` makes it longer, and every panel that shows it follows.
import { WorldClock, mainClockOf } from "./clocks.js";
import { Goal, Member, POSE } from "./member.js";
import { nthColour } from "./paint.js";

/** @import { Decision, Part, Point, Setting, Text, Usage } from "./data.js" */
/** @import { Cutscene, Line, Step } from "./member.js" */

/**
 * @typedef {{time: number, text: string, isRoutine: boolean, about: Member[]}} Sentence
 * @typedef {{time: number, actor: Member, teller: Member | null}} Learner
 * @typedef {{time: number, text: string, doer: Member | null, learners: Learner[], told: number}} Deed
 */

/** It dispatches `grow` after each part. */
export class Run extends EventTarget {
  /** @type {Member[]} */ members = [];
  /** @type {Member[]} */ actors = [];
  /** @type {Goal[]} */ goals = [];
  /** Those that failed or were interrupted, in the order in which they ended. @type {Goal[]} */ cutShort = [];
  /** @type {Step[]} */ steps = [];
  /** @type {Cutscene[]} */ cutscenes = [];
  /** @type {Line[]} */ lines = [];
  /** @type {Sentence[]} */ story = [];
  /** @type {Deed[]} */ deeds = [];
  /** @type {{time: number, name: string, at: Point}[]} */ shocks = [];
  /** @type {{time: number, length: number, done: {behaviour: string, count: number}[], failed: number}[]} */ skips = [];
  /** @type {Usage[] | null} */ usage = null;
  newsLeftOut = 0;
  longestLine = 0;
  /** How many parts it has. */
  parts = 0;
  /** @type {string[]} */ #texts = [];
  /** @type {(Decision | string)[]} */ #decisions = [];
  /** @type {Map<string, number>} */ #namesakes = new Map();
  #colours;

  /** @param {Setting} setting */
  constructor(setting) {
    super();
    this.setting = setting;
    this.start = this.end = setting.start;
    this.clocks = (setting.clocks ?? []).map((data) => new WorldClock(data));
    this.mainClock = mainClockOf(this.clocks);
    this.doors = (setting.doors ?? []).map(([name, min, max]) => ({ name, min, max, turns: /** @type {number[]} */ ([]) }));
    this.#colours = new Map(setting.behaviours.map((name, index) => [name, nthColour(index)]));
  }

  /** @param {Text} text */
  text(text) {
    return typeof text === "string" ? text : this.#texts[text];
  }

  /** Orders and cut-scenes are not behaviours, and share one colour. @param {string} behaviour */
  colourOf(behaviour) {
    return this.#colours.get(behaviour) ?? "#d9d4e2";
  }

  /** @param {Part} part */
  add(part) {
    for (const text of part.texts ?? []) this.#texts.push(text);
    this.#addCast(part);
    this.#addGoals(part);
    this.#addInsides(part);
    this.#addMinds(part);
    for (const [time, clock, hours] of part.readings ?? []) this.clocks[clock].readings.push({ time, hours });
    for (const [time, door] of part.doorTurns ?? []) this.doors[door].turns.push(time);
    for (const [time, name, at] of part.shocks ?? []) this.shocks.push({ time, name, at });
    for (const [time, length, counts, failed] of part.skips ?? []) {
      const done = counts.map(([behaviour, count]) => ({ behaviour: this.text(behaviour), count }));
      this.skips.push({ time, length, done, failed });
    }
    this.usage = part.usage ?? this.usage;
    this.end = Math.max(this.end, part.end);
    this.parts++;
    this.dispatchEvent(new Event("grow"));
  }

  /** @param {number | null} number */
  #member(number) {
    return number === null ? null : this.members[number];
  }

  /** @param {Text | null} text */
  #optional(text) {
    return text === null ? null : this.text(text);
  }

  /** @param {Part} part */
  #addCast({ members = [], presence = [], poses = [] }) {
    for (const data of members) {
      const number = data.isActor ? (this.#namesakes.get(data.name) ?? 0) + 1 : 1;
      const member = new Member(this, data, number > 1 ? `${data.name} (${number})` : data.name);
      this.members.push(member);
      if (!data.isActor) continue;
      this.#namesakes.set(data.name, number);
      this.actors.push(member);
    }
    for (const [time, member] of presence) this.members[member].presence.push(time);
    poses.forEach((deltas, member) => {
      const { track } = this.members[member];
      for (const delta of deltas) track.push(delta + (track.length < POSE ? 0 : track[track.length - POSE]));
    });
  }

  /** @param {Part} part */
  #addGoals({ decisions = [], goals = [], pauses = [], ends = [] }) {
    for (const decision of decisions) this.#decisions.push(decision);
    for (const [time, actor, behaviour, object, source, layer, number] of goals) {
      const [lane, decision] = [this.members[actor].lane(this.#optional(layer)), number === null ? null : this.#decisions[number]];
      this.goals.push(new Goal(lane, time, this.text(behaviour), this.#member(object), this.text(source), decision));
    }
    for (const [time, goal] of pauses) this.goals[goal].turn(time);
    for (const [time, number, outcome, reason, cause, by] of ends) {
      const goal = this.goals[number];
      goal.finish({ time, outcome: this.text(outcome), reason: this.#optional(reason), cause: this.#optional(cause), by: this.#member(by) });
      if (goal.outcome !== "done") this.cutShort.push(goal);
    }
    // A Goal that is taken up again has a span among those of later Goals.
    for (const { spans } of new Set(pauses.map(([, goal]) => this.goals[goal].lane))) {
      spans.sort((a, b) => a.start - b.start || Number(a.end > b.end) - Number(a.end < b.end));
    }
  }

  /** @param {Part} part */
  #addInsides({ steps = [], stepEnds = [], cutscenes = [], cutsceneEnds = [], moments = [], lines = [], story = [] }) {
    const lasting = { end: Infinity, outcome: "running" };
    const members = (/** @type {number[]} */ numbers) => [...new Set(numbers)].map((number) => this.members[number]);
    for (const [time, goal, behaviour, object, depth] of steps) {
      const step = { time, goal: this.goals[goal], behaviour: this.text(behaviour), object: this.#member(object), depth, ...lasting };
      step.goal.steps.push(step);
      this.steps.push(step);
    }
    for (const [end, step, outcome] of stepEnds) Object.assign(this.steps[step], { end, outcome: this.text(outcome) });
    for (const [time, name, cast] of cutscenes) this.cutscenes.push({ time, name: this.text(name), cast: members(cast), ...lasting });
    for (const [end, number, outcome] of cutsceneEnds) Object.assign(this.cutscenes[number], { end, outcome: this.text(outcome) });
    for (const [time, actor, text] of moments) this.members[actor].moments.push({ time, text: this.text(text) });
    for (const [time, actor, words, to, length] of lines) {
      const line = { time, end: time + length, actor: this.members[actor], words: this.text(words), to: this.#member(to) };
      line.actor.lines.push(line);
      this.lines.push(line);
      this.longestLine = Math.max(this.longestLine, length);
    }
    for (const [time, text, isRoutine, about] of story) {
      this.story.push({ time, text: this.text(text), isRoutine: Boolean(isRoutine), about: members(about) });
    }
  }

  /** @param {Part} part */
  #addMinds({ affections = [], starts = [], influences = [], standings = [], deeds = [], learnings = [], newsLeftOut }) {
    const feeling = (/** @type {number} */ actor, /** @type {number} */ toward) => this.members[actor].feeling(this.members[toward]);
    for (const [time, actor, toward, value] of affections) feeling(actor, toward).changes.push({ time, value: value / 100 });
    for (const [, actor, toward, value] of starts) feeling(actor, toward).start = value / 1000;
    for (const [time, actor, toward, event] of standings) feeling(actor, toward).standings.push({ time, event: this.text(event) });
    for (const [time, actor, toward, source, wording, change, times] of influences) {
      feeling(actor, toward).influences.push({ time, source: this.text(source), wording: this.text(wording), change: change / 1000, times });
    }
    for (const [time, text, doer] of deeds) this.deeds.push({ time, text: this.text(text), doer: this.#member(doer), learners: [], told: 0 });
    for (const [time, deed, actor, teller] of learnings) {
      this.deeds[deed].learners.push({ time, actor: this.members[actor], teller: this.#member(teller) });
      this.deeds[deed].told += Number(teller !== null);
    }
    this.newsLeftOut = newsLeftOut ?? this.newsLeftOut;
  }
}
