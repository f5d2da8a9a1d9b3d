// One decision: the odds of each candidate, and what was dropped.
import { COLOURS } from "./paint.js";
import { counted, element, meter, percent } from "./words.js";

/** @import { Decision, Dropped } from "./data.js" */
/** @import { Run } from "./run.js" */

/** This many candidates are shown. The rest are collapsed. */
const UNFOLDED = 6;

/** @param {string} behaviour @param {string} about */
function named(behaviour, about) {
  return element("span", "", behaviour, element("span", "dim", about && ` ${about}`));
}

/** @param {HTMLElement} name @param {number} chance @param {string} colour @param {HTMLElement[]} notes */
function candidateRow(name, chance, colour, notes, isChosen = false) {
  return element("div", isChosen ? "candidate chosen" : "candidate", name, element("b", "", percent(chance)), meter(chance, colour), ...notes);
}

/** @param {string} summary @param {HTMLElement[]} children */
function folded(summary, children) {
  return element("details", "", element("summary", "", summary), ...children);
}

/** @param {number} count */
function unlisted(count, what = "") {
  return count > 0 ? [element("p", "dim", `and ${count} more${what}, which a run this long leaves out`)] : [];
}

/** @param {Run} run @param {Decision} decision */
function oddsOf(run, [, interrupts, nothing, count, , listed]) {
  const rows = listed.map(([behaviour, about, chance, urgency, factors, motives], index) => {
    const name = run.text(behaviour);
    const product = factors.map((factor) => run.text(factor).replace(" ", "\u00a0")).join(" × ");
    const notes = [
      element("span", "factors", urgency ? `${product}; urgency\u00a0${urgency}` : product),
      ...motives.map((motive) => element("span", "motive", run.text(motive))),
    ];
    return { chance, isChosen: index === 0, row: candidateRow(named(name, run.text(about)), chance, run.colourOf(name), notes, index === 0) };
  });
  if (nothing > 0) {
    const row = candidateRow(element("i", "", interrupts ? "carry on" : "nothing"), nothing, COLOURS.dim, []);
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

/** Candidates with the same object and objection share a line. @param {Run} run @param {Decision} decision */
function droppedFrom(run, [, , , , tallies, , dropped]) {
  const filters = tallies.map(([filter, count]) => {
    const listed = dropped.filter((entry) => entry[2] === filter);
    /** @type {Map<string, Dropped[]>} */
    const groups = new Map();
    for (const entry of listed) {
      const key = `${entry[1]} ${entry[3]}`;
      groups.set(key, [...(groups.get(key) ?? []), entry]);
    }
    const lines = [...groups.values()].map((group) => {
      const [[, about, , why]] = group;
      const behaviours = group.map(([behaviour]) => run.text(behaviour)).join(", ");
      return element("p", "", named(behaviours, run.text(about)), element("span", "objection", run.text(why)));
    });
    return folded(`${count} by the ${run.text(filter)} filter`, [...lines, ...unlisted(count - listed.length)]);
  });
  return filters.length > 0 ? [element("h3", "", "Dropped"), ...filters] : [];
}

/** @param {Run} run @param {Decision} decision */
export function describeDecision(run, decision) {
  return [...oddsOf(run, decision), ...droppedFrom(run, decision)];
}
