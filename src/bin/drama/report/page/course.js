// What happened in a Goal: its steps, lines and pauses, and how it ended. For a part in a cut-scene, what the whole
// cast did.
import { stamp, timeOf } from "./clocks.js";
import { during } from "./sorted.js";
import { button, duration, element, swatch } from "./words.js";

/** @import { Goal } from "./member.js" */
/** @import { View } from "./view.js" */

/** Of a longer list, the rest is collapsed, so that the decision stays in sight. A cut-scene has no decision. */
const MOST_HAPPENINGS = 8;

/** @param {Goal} goal @returns {{time: number, goal: Goal, words: (Node | string)[]}[]} */
function happenings(goal) {
  const { actor, turns, steps, lane } = goal;
  const isOwn = (/** @type {{time: number}} */ { time }) => actor.goalAt(time, lane) === goal;
  const pauses = turns.slice(1).map(({ start }, index) => {
    const other = actor.goalAt(start);
    return { time: start, words: [index % 2 === 1 ? "is taken up again" : `is put aside${other && other !== goal ? ` for ${other.title}` : ""}`] };
  });
  const calls = steps.map(({ time, end, behaviour, object, depth, outcome }) => ({
    time,
    words: ["› ".repeat(depth - 1), swatch(actor.run.colourOf(behaviour)), object ? `${behaviour} → ${object.name}` : behaviour,
      element("span", "dim", end === Infinity || (end === time && outcome === "done") ? "" : ` ${duration(end - time)}${outcome === "done" ? "" : `, ${outcome}`}`)],
  }));
  const lines = during(actor.lines, goal.start, goal.end).filter(isOwn).map(({ time, words, to }) =>
    ({ time, words: [element("q", "", words), element("span", "dim", to ? ` to ${to.name}` : "")] }));
  const moments = during(actor.moments, goal.start, goal.end).filter(isOwn).map(({ time, text }) =>
    ({ time, words: [element("span", "dim", text)] }));
  return [...pauses, ...calls, ...moments, ...lines].map((it) => ({ ...it, goal }));
}

/** @param {View} view @param {Goal} goal */
function inside(view, goal) {
  const { cutscene } = goal;
  const goals = cutscene?.cast.flatMap(({ main }) => main.goals.filter((it) => it.cutscene === cutscene)) ?? [goal];
  const all = goals.flatMap(happenings).sort((a, b) => a.time - b.time);
  const most = cutscene ? Infinity : MOST_HAPPENINGS;
  const rowOf = (/** @type {typeof all[number]} */ { time, goal: own, words }) => {
    const who = cutscene ? [element("b", "", `${own.actor.name} `)] : [];
    return button("happening", () => view.show(own, time), stamp(view.run, time), element("span", "", ...who, ...words));
  };
  const rest = element("details", "", element("summary", "", `${all.length - most} more`));
  rest.addEventListener("toggle", () => rest.append(element("div", "happenings", ...all.slice(most).map(rowOf))), { once: true });
  const heading = cutscene ? `The whole cut-scene: ${cutscene.outcome}` : "While it ran";
  if (all.length === 0 && !cutscene) return [];
  return [element("h3", "", heading), element("div", "happenings", ...all.slice(0, most).map(rowOf)), ...(all.length > most ? [rest] : [])];
}

/** @param {View} view @param {Goal} goal */
function endingOf(view, goal) {
  const { ending, lane, actor } = goal;
  if (!ending || (!ending.cause && !ending.reason)) return [];
  const { time, outcome, reason, cause, by } = ending;
  const successor = lane.goals.find((it) => it !== goal && it.start >= goal.start && it.end >= time && it.start <= time + 50);
  const links = [
    ...(by?.isActor ? [button("", () => view.lookAt(time, by), `Look at ${by.name}`)] : []),
    ...(successor && outcome === "interrupted" ? [button("", () => view.show(successor), `Go to ${successor.behaviour}`)] : []),
  ];
  const verdict = `${outcome[0].toUpperCase()}${outcome.slice(1)}${reason ? ` (${reason})` : ""} at ${timeOf(actor.run, time)}`;
  return [element("div", `ending ${outcome}`, element("b", "", verdict), element("p", "cause", cause ?? ""), ...links)];
}

/** @param {View} view @param {Goal} goal */
export function describeCourse(view, goal) {
  return [...endingOf(view, goal), ...inside(view, goal)];
}
