// The chosen Goal, and the decision behind it.
import { COLOURS } from "./paint.js";
import { actors, colourOf, goalsBegun, isOn, run, titleOf } from "./run.js";
import { keepPainted, lookAt, view } from "./view.js";
import { byId, clock, counted, element, lengthOf, meter, percent, swatch } from "./words.js";

/** @import { Goal, Member } from "./run.js" */

/** This many candidates are shown. The rest are collapsed. */
const UNFOLDED = 6;
const ORIGINS = new Map([
  ["object", "Offered by its object"],
  ["task", "A Task"],
  ["shock", "A reaction to a Shock"],
  ["invitation", "An invitation that was accepted"],
  ["override", "Ordered by the game"],
  ["choice", "Chosen by a player"],
  ["cutscene", "A part in a cut-scene"],
]);

/** @param {string} behaviour @param {string} about */
function named(behaviour, about) {
  return element("span", "", behaviour, element("span", "dim", about && ` ${about}`));
}

/** @param {HTMLElement} name @param {number} chance @param {string} colour @param {string} factors */
function candidateRow(name, chance, colour, factors, isChosen = false) {
  const parts = [name, element("b", "", percent(chance)), meter(chance, colour), element("span", "factors", factors)];
  return element("div", isChosen ? "candidate chosen" : "candidate", ...parts);
}

/** @param {string} summary @param {HTMLElement[]} children */
function folded(summary, children) {
  return element("details", "", element("summary", "", summary), ...children);
}

/** @param {number} count */
function unlisted(count, what = "") {
  return count > 0 ? [element("p", "dim", `and ${count} more${what}, which a run this long leaves out`)] : [];
}

/** @param {number} decision */
function oddsOf(decision) {
  const [, interrupts, nothing, count] = run.goals.decisions.heads[decision];
  const listed = run.goals.decisions.possible[decision];
  const rows = listed.map(([behaviour, about, chance, urgency, numbers], index) => {
    const name = run.texts[behaviour];
    const factors = numbers.map((number) => run.texts[number].replace(" ", "\u00a0")).join(" × ");
    const reckoning = urgency ? `${factors}; urgency\u00a0${urgency}` : factors;
    const row = candidateRow(named(name, run.texts[about]), chance, colourOf(name), reckoning, index === 0);
    return { chance, isChosen: index === 0, row };
  });
  if (nothing > 0) {
    const row = candidateRow(element("i", "", interrupts ? "carry on" : "nothing"), nothing, COLOURS.dim, "");
    rows.push({ chance: nothing, isChosen: false, row });
  }
  rows.sort((a, b) => b.chance - a.chance);
  const [open, closed] = [true, false].map((isOpen) =>
    rows.filter(({ isChosen }, index) => isOpen === (isChosen || index < UNFOLDED)).map(({ row }) => row));
  const left = Math.max(0, 1 - rows.reduce((sum, { chance }) => sum + chance, 0));
  return [
    element("h3", "", `${interrupts ? "Interrupted, with" : "Chosen from"} ${counted(count, "candidate")}`),
    ...open,
    ...(closed.length > 0 ? [folded(`${closed.length} less likely`, closed)] : []),
    ...unlisted(count - listed.length, ` with ${percent(left)} in all`),
  ];
}

/** Candidates with the same object and objection share a line. @param {number} decision */
function droppedFrom(decision) {
  const tallies = run.goals.decisions.heads[decision][4];
  const filters = tallies.map(([filter, count]) => {
    const listed = run.goals.decisions.dropped[decision].filter((entry) => entry[2] === filter);
    /** @type {Map<string, typeof listed>} */
    const groups = new Map();
    for (const entry of listed) {
      const key = `${entry[1]} ${entry[3]}`;
      groups.set(key, [...(groups.get(key) ?? []), entry]);
    }
    const lines = [...groups.values()].map((group) => {
      const [[, about, , why]] = group;
      const behaviours = group.map(([behaviour]) => run.texts[behaviour]).join(", ");
      return element("p", "", named(behaviours, run.texts[about]), element("span", "why", run.texts[why]));
    });
    return folded(`${count} by the ${run.texts[filter]} filter`, [...lines, ...unlisted(count - listed.length)]);
  });
  return filters.length > 0 ? [element("h3", "", "Dropped"), ...filters] : [];
}

/** @param {Member} actor @param {number} time @param {string[]} more */
function commandFor(actor, time, ...more) {
  const quoted = (/** @type {string} */ word) => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const [names, options] = [[run.world, actor.stageName], [...run.options, `--at=${time / 1000}`, ...more]];
  const rest = names.some((name) => name.startsWith("-")) ? [...options, "--", ...names] : [...names, ...options];
  const words = ["explain", ...rest].flatMap((word) => [" ", element("span", "", quoted(word))]);
  return [element("h3", "", "In full, at the terminal"), element("code", "", "drama", ...words)];
}

/** @param {Member} actor */
function withoutGoal(actor) {
  if (actor.lanes.some(({ goals }) => goals.length > 0)) {
    return [element("p", "dim", "Click a Goal in the timelines to see why it was chosen.")];
  }
  return [element("p", "dim", "It never has a Goal in this run. Ask what it weighs."), ...commandFor(actor, actor.presence[0])];
}

/** @param {Goal} goal */
function undecided({ actor, lane, source, object, start }) {
  const asked = source === "invitation" ? object?.goals[goalsBegun(object, start) - 1] : undefined;
  if (asked) {
    const button = element("button", "", `Why did ${asked.actor.name} ask?`);
    button.addEventListener("click", () => lookAt(asked.start, asked.actor, asked));
    return [button];
  }
  const isOwn = ["object", "task", "shock"].includes(source);
  if (isOwn && lane.layer !== null) {
    const note = element("p", "dim", "A layer holds a lottery of its own, which is not kept. Ask for its odds.");
    return [note, ...commandFor(actor, start)];
  }
  return isOwn ? [element("p", "dim", "No decision of this run led to it: it followed on from what went before.")] : [];
}

/** @param {Goal} goal */
function describeGoal(goal) {
  const { decision } = goal;
  const ending = goal.reason ? `${goal.outcome} (${goal.reason})` : goal.outcome;
  const layer = goal.lane.layer === null ? [] : [`layer ${goal.lane.layer}`];
  const facts = [ORIGINS.get(goal.source) ?? goal.source, ...layer, clock(goal.start), lengthOf(goal), ending];
  return [
    element("h2", "", swatch(colourOf(goal.behaviour)), titleOf(goal)),
    element("p", "dim", facts.join(" · ")),
    ...(decision === null ? undecided(goal) : [
      ...oddsOf(decision),
      ...droppedFrom(decision),
      ...commandFor(goal.actor, run.goals.decisions.heads[decision][0], "--last"),
    ]),
  ];
}

/** @param {number} way -1 or 1 @returns {Goal | undefined} */
function neighbour(way) {
  const { actor, goal, time } = view;
  if (goal) return goal.lane.goals[goal.lane.goals.indexOf(goal) + way];
  return actor?.goals[goalsBegun(actor, time) - Number(way < 0)];
}

export function startInspector() {
  const [panel, picker] = [byId("inspector", HTMLElement), byId("actor", HTMLSelectElement)];
  const steppers = [{ id: "previous", key: "[", way: -1 }, { id: "next", key: "]", way: 1 }];
  for (const { id, key, way } of steppers) {
    const step = () => {
      const goal = neighbour(way);
      if (goal) lookAt(goal.start, goal.actor, goal);
    };
    byId(id, HTMLButtonElement).addEventListener("click", step);
    addEventListener("keydown", (event) => event.key === key && step());
  }
  for (const actor of actors) picker.add(new Option(actor.name));
  picker.addEventListener("change", () => lookAt(view.time, actors[picker.selectedIndex]));

  // Rebuild only when the content changes, so that expanded sections stay open.
  let described = /** @type {unknown[]} */ ([]);
  keepPainted(panel, () => {
    const { actor, goal, time } = view;
    for (const { id, way } of steppers) byId(id, HTMLButtonElement).disabled = !neighbour(way);
    const subject = [actor, goal, actor && isOn(actor.presence, time)];
    if (described.length > 0 && subject.every((part, index) => part === described[index])) return;
    described = subject;
    if (!actor) return panel.replaceChildren(element("p", "dim", "There are no actors in this run."));
    picker.selectedIndex = actors.indexOf(actor);
    panel.replaceChildren(
      element("p", "dim", `${actor.name} (${actor.kind}) ${actor.about ?? ""}`),
      ...(goal ? describeGoal(goal) : [
        element("h2", "", subject[2] ? "No Goal" : "Not on the stage"),
        ...withoutGoal(actor),
      ]),
    );
  });
}
