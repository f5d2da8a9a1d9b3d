// The chosen Goal: how it went, and the decision behind it.
import { timeOf } from "./clocks.js";
import { describeCourse } from "./course.js";
import { describeDecision } from "./decision.js";
import { Panel } from "./panel.js";
import { countUntil } from "./sorted.js";
import { button, element, lengthOf, picker, setOptions, swatch } from "./words.js";

/** @import { Goal, Member } from "./member.js" */
/** @import { View } from "./view.js" */

const ORIGINS = new Map([
  ["object", "Offered by its object"],
  ["task", "A Task"],
  ["shock", "A reaction to a Shock"],
  ["invitation", "An invitation that was accepted"],
  ["override", "Ordered by the game"],
  ["choice", "Chosen by a player"],
  ["cutscene", "A part in a cut-scene"],
]);

/** @param {Member} actor @param {number} time */
const goalsBegun = (actor, time) => countUntil(actor.main.goals, time, (goal) => goal.start);

/** @param {string} heading @param {Member} actor @param {number} time @param {string[]} more */
function commandFor(heading, actor, time, ...more) {
  const { world, options: given = [] } = actor.run.setting;
  if (world === undefined) return [];
  const quoted = (/** @type {string} */ word) => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const [names, options] = [[world, actor.stageName], [...given, `--at=${time / 1000}`, ...more]];
  const rest = names.some((name) => name.startsWith("-")) ? [...options, "--", ...names] : [...names, ...options];
  const words = ["explain", ...rest].flatMap((word) => [" ", element("span", "", quoted(word))]);
  return [element("h3", "", heading), element("code", more.includes("--ended") ? "ended" : "decided", "drama", ...words)];
}

/** @param {View} view @param {Goal} goal */
function whyChosen(view, { actor, lane, source, object, start, decision }) {
  if (decision) {
    const command = lane.layer === null ? commandFor("In full, at the terminal", actor, decision[0], "--last") : [];
    return [...describeDecision(view.run, decision), ...command];
  }
  const asked = source === "invitation" ? object?.main.goals[goalsBegun(object, start) - 1] : undefined;
  if (asked) return [button("", () => view.show(asked), `Why did ${asked.actor.name} ask?`)];
  const isOwn = ["object", "task", "shock"].includes(source);
  return isOwn ? [element("p", "dim note undecided", "No decision of this run led to it: it followed on from what went before.")] : [];
}

/** @param {View} view @param {Member} actor */
function withoutGoal({ time }, actor) {
  const heading = element("h2", "", actor.isPresentAt(time) ? "No Goal" : "Not on the stage");
  if (actor.lanes.some(({ goals }) => goals.length > 0)) return [heading, element("p", "dim", "Pick a Goal to see why it was chosen.")];
  return [heading, element("p", "dim", "It has had no Goal in this run."), ...commandFor("Ask what it weighs", actor, actor.presence[0])];
}

/** @param {HTMLElement} container @param {View} view */
export function mountInspector(container, view) {
  const { run } = view;
  /** @param {number} way -1 or 1 @returns {Goal | undefined} */
  const neighbour = (way) => {
    const { actor, goal, time } = view;
    if (goal) return goal.lane.goals[goal.lane.goals.lastIndexOf(goal) + way];
    return actor?.main.goals[goalsBegun(actor, time) - Number(way < 0)];
  };
  const step = (/** @type {number} */ way) => {
    const goal = neighbour(way);
    if (goal) view.show(goal);
  };
  const cast = picker("Actor", () => view.lookAt(view.time, run.actors[cast.selectedIndex]));
  const [previous, next] = [button("previous", () => step(-1), "‹ Previous Goal"), button("next", () => step(1), "Next Goal ›")];
  const [title, facts, course, choice, command] = ["", "dim facts", "", "", ""].map((name) => element("div", name));
  const body = element("div", "why", title, facts, course, choice, command);
  const panel = new Panel(container, view, "inspector", element("div", "bar", cast, previous, next), body);

  panel.onChange(() => [run.actors.length], () => setOptions(cast, run.actors.map(({ name }) => [name])));
  panel.onPaint(() => {
    const { actor, goal } = view;
    cast.selectedIndex = actor ? run.actors.indexOf(actor) : -1;
    [previous.disabled, next.disabled] = [!neighbour(-1), !neighbour(1)];
    const layer = goal?.lane.layer ? [`layer ${goal.lane.layer}`] : [];
    const text = goal && [ORIGINS.get(goal.source) ?? goal.source, ...layer, timeOf(run, goal.start), lengthOf(goal), goal.outcome].join(" · ");
    if (facts.textContent !== (text ?? "")) facts.textContent = text ?? "";
  });
  // The decision is built once for each Goal, so that expanded sections stay open while the run goes on.
  panel.onChange(() => [view.actor, view.goal, view.actor?.isPresentAt(view.time)], () => {
    const { actor, goal } = view;
    body.scrollTop = 0;
    choice.replaceChildren(...(goal ? whyChosen(view, goal) : []));
    if (!actor) return title.replaceChildren(element("p", "dim", "There are no actors in this run."));
    const heading = goal ? [element("h2", "", swatch(run.colourOf(goal.behaviour)), goal.title)] : withoutGoal(view, actor);
    title.replaceChildren(element("p", "dim", `${actor.name} (${actor.kind}) ${actor.about}`), ...heading);
  });
  const progress = () => {
    const { goal } = view;
    const members = goal?.cutscene?.cast ?? (goal ? [goal.actor] : []);
    const told = members.reduce((sum, { lines, moments }) => sum + lines.length + moments.length, 0);
    const steps = goal?.cutscene ? run.steps.length : goal?.steps.length;
    return [goal, goal?.ending, goal?.turns.length, steps, goal?.steps.at(-1)?.end, goal?.cutscene?.outcome, told];
  };
  panel.onChange(progress, () => {
    const { goal } = view;
    course.replaceChildren(...(goal ? describeCourse(view, goal) : []));
    command.replaceChildren(...(goal?.ending?.cause ? commandFor("Its end, at the terminal", goal.actor, goal.end, "--ended") : []));
  });
  return Object.assign(panel, { step });
}
