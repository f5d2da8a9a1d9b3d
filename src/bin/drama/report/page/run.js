// The run that the page shows. Times are in milliseconds. In the data, a text or a member is a number.
import { nthColour } from "./paint.js";
import { byId } from "./words.js";

/**
 * @typedef {[[number, number], [number, number]]} Ends
 * @typedef {[time: number, hundredths: number]} Change
 * @typedef {{start: number, log: [time: number, source: number, wording: number, change: number, times: number][]}} Influences
 *   in thousandths. An entry replaces the last one of its source, and one with 0 times removes it
 * @typedef {[time: number, actor: number, teller: number | null]} Learner
 * @typedef {{time: number, text: number, doer: number | null, learners: Learner[]}} Deed
 * @typedef {object} MemberData
 * @property {string} name
 * @property {string} kind
 * @property {string | null} about
 * @property {boolean} isActor
 * @property {number} radius
 * @property {number[]} presence when it came and went, by turns
 * @property {number[][]} track each pose, less the one before: time, x, z and 32nds of a turn
 *
 * @typedef {[time: number, outcome: number, reason: number | null]} EndData
 * @typedef {[actor: number, behaviour: number, object: number | null, source: number, start: number,
 *   end: EndData | null, decision: number | null, layer: number | null, pauses: number[]]} GoalData
 * @typedef {object} DecisionsData
 * @property {[time: number, interrupts: number, nothing: number, possible: number, tallies: number[][]][]} heads
 * @property {[behaviour: number, about: number, chance: number, urgency: number, factors: number[]][][]} possible
 * @property {[behaviour: number, about: number, filter: number, why: number][][]} dropped
 *
 * @typedef {object} Data
 * @property {string} world
 * @property {string[]} options
 * @property {number} start
 * @property {number} end
 * @property {string[]} behaviours
 * @property {{interval: number, grain: number, members: MemberData[]}} cast
 * @property {{list: GoalData[], decisions: DecisionsData,
 *   skips: [time: number, length: number, done: [behaviour: number, count: number][]][]}} goals
 * @property {[[actor: number, toward: number], [Change[], Influences]][]} feelings
 * @property {{deeds: Deed[], leftOut: number}} news
 * @property {{bounds: Ends | null, polygons: [number, number][][], obstacles: Ends[], links: Ends[],
 *   doors: [Ends, number[]][], shocks: [time: number, name: string, at: [number, number]][]}} scenery
 * @property {string[]} texts
 */

/**
 * @typedef {MemberData & {stageName: string, goals: Goal[], lanes: Lane[], feelings: Map<Member, Change[]>,
 *   influences: Map<Member, Influences>}} Member
 *   its track is summed up, and its name is numbered if an earlier actor had the same `stageName`. The first lane is
 *   the main one, and `goals` are the Goals of that lane
 * @typedef {{goal: Goal, start: number, end: number}} Span
 * @typedef {object} Lane an actor's main Goals, or those of one layer
 * @property {Member} actor
 * @property {string | null} layer
 * @property {Goal[]} goals
 * @property {Span[]} spans when its Goals ran. They do not overlap
 * @property {Span[]} pauses when its Goals were put aside
 * @typedef {object} Goal
 * @property {Member} actor
 * @property {Lane} lane
 * @property {string} behaviour
 * @property {Member | null} object
 * @property {string} source
 * @property {number} start
 * @property {number} end
 * @property {number} aside for how long it was put aside
 * @property {string} outcome
 * @property {string | null} reason
 * @property {number | null} decision
 */

/** @type {Data} */
export const run = JSON.parse(byId("data", HTMLScriptElement).text);

/** @type {Member[]} */
export const members = run.cast.members.map((member) =>
  ({ ...member, stageName: member.name, goals: [], lanes: [], feelings: new Map(), influences: new Map() }));
export const actors = members.filter((member) => member.isActor);

/** @type {Map<string, number>} */
const namesakes = new Map();
for (const actor of actors) {
  const number = (namesakes.get(actor.stageName) ?? 0) + 1;
  namesakes.set(actor.stageName, number);
  if (number > 1) actor.name += ` (${number})`;
}
for (const { track } of members) {
  for (let index = 1; index < track.length; index++) {
    for (let part = 0; part < 4; part++) track[index][part] += track[index - 1][part];
  }
}
for (const [[actor, toward], [changes, influences]] of run.feelings) {
  members[actor].feelings.set(members[toward], changes);
  members[actor].influences.set(members[toward], influences);
}

/** Adds the lane if it is new. @param {Member} actor @param {string | null} layer */
function laneOf(actor, layer) {
  let lane = actor.lanes.find((known) => known.layer === layer);
  if (!lane) actor.lanes.push(lane = { actor, layer, goals: layer === null ? actor.goals : [], spans: [], pauses: [] });
  return lane;
}

for (const actor of actors) laneOf(actor, null);
for (const [actor, behaviour, object, source, start, end, decision, layer, pauses] of run.goals.list) {
  const lane = laneOf(members[actor], layer === null ? null : run.texts[layer]);
  /** @type {Goal} */
  const goal = {
    actor: members[actor],
    lane,
    behaviour: run.texts[behaviour],
    object: object === null ? null : members[object],
    source: run.texts[source],
    start,
    end: end?.[0] ?? run.end,
    aside: 0,
    outcome: end ? run.texts[end[1]] : pauses.length % 2 === 1 ? "put aside" : "running",
    reason: end && end[2] !== null ? run.texts[end[2]] : null,
    decision,
  };
  lane.goals.push(goal);
  [start, ...pauses].forEach((from, turn) => {
    const span = { goal, start: from, end: pauses[turn] ?? goal.end };
    (turn % 2 === 0 ? lane.spans : lane.pauses).push(span);
    if (turn % 2 === 1) goal.aside += span.end - span.start;
  });
}
export const lanes = actors.flatMap((actor) => actor.lanes);
for (const { spans } of lanes) spans.sort((a, b) => a.start - b.start || a.end - b.end);

export const skips = run.goals.skips.map(([time, length, done]) =>
  ({ time, length, done: done.map(([behaviour, count]) => ({ behaviour: run.texts[behaviour], count })) }));

const colours = new Map(run.behaviours.map((name, index) => [name, nthColour(index)]));

/** Orders and cut-scenes are not behaviours, and share one colour. @param {string} behaviour */
export function colourOf(behaviour) {
  return colours.get(behaviour) ?? "#d9d4e2";
}

/**
 * How many of a sorted list have begun by a time.
 * @template T
 * @param {T[]} list @param {number} time @param {(item: T) => number} timeOf
 */
export function countUntil(list, time, timeOf) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(list[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether something that toggles at `turns` is on at `time`. @param {number[]} turns @param {number} time */
export function isOn(turns, time) {
  return countUntil(turns, time, (turn) => turn) % 2 === 1;
}

/** @param {Member} actor @param {number} time */
export function goalsBegun(actor, time) {
  return countUntil(actor.goals, time, (goal) => goal.start);
}

/** @param {Lane} lane @param {number} time */
export function spansBegun(lane, time) {
  return countUntil(lane.spans, time, (span) => span.start);
}

/** The main Goal that runs. @param {Member} actor @param {number} time @returns {Goal | undefined} */
export function goalAt({ lanes: [main] }, time) {
  const span = main?.spans[spansBegun(main, time) - 1];
  const isOpen = span?.goal.outcome === "running" && span.end === run.end;
  return span && (time < span.end || isOpen) ? span.goal : undefined;
}

/** @param {Goal} goal */
export function titleOf(goal) {
  return goal.object ? `${goal.behaviour} → ${goal.object.name}` : goal.behaviour;
}

/** In metres and radians. @param {Member} member @param {number} time */
export function poseAt({ track }, time) {
  const index = Math.max(0, countUntil(track, time, (pose) => pose[0]) - 1);
  const [from, to] = [track[index], track[index + 1] ?? track[index]];
  // No poses are stored while standing still, so after a gap, movement starts one interval before the next pose.
  const setOut = to[0] - from[0] < 2 * run.cast.interval ? from[0] : to[0] - run.cast.interval;
  const share = to[0] > setOut ? Math.max(0, (time - setOut) / (to[0] - setOut)) : 0;
  const metres = (/** @type {number} */ part) => (from[part] + (to[part] - from[part]) * share) * run.cast.grain;
  return { x: metres(1), z: metres(2), bearing: ((share < 0.5 ? from : to)[3] / 16) * Math.PI };
}

/** @param {Change[] | undefined} changes @param {number} time */
export function affectionAt(changes, time) {
  return (changes?.[countUntil(changes, time, (change) => change[0]) - 1]?.[1] ?? 0) / 100;
}
