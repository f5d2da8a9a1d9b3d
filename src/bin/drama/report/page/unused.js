// The behaviours that never were a Goal, by what became of them instead.
import { counted, element, percent } from "./words.js";

/** @import { Run } from "./run.js" */

/** Each has the values of the first time. */
const MOST_OBJECTIONS = 4;
const FATES = {
  step: "Ran only inside another Goal",
  unseen: "Ran only in skipped time",
  lost: "Never ran: offered, but never chosen",
  dropped: "Never ran: offered, but always dropped",
  unoffered: "Never ran: never offered, called or ordered",
  unknown: "Never ran",
};

/** @param {Run} run @param {string} behaviour @param {string[]} callers one for each time that it was a step @returns {[keyof typeof FATES, string]} */
function fateOf(run, behaviour, callers) {
  const usage = run.usage?.find((it) => it.behaviour === behaviour);
  const steps = callers.length + (usage?.unseenSteps ?? 0);
  if (usage && usage.unseenGoals > 0) return ["unseen", counted(usage.unseenGoals, "time")];
  if (steps > 0) return ["step", counted(steps, "time") + (callers.length > 0 ? `, in ${[...new Set(callers)].join(", ")}` : "")];
  if (!usage) return ["unknown", ""];
  if (usage.possible > 0) {
    const won = usage.chosen > 0 ? `; it won ${counted(usage.chosen, "draw")}, but could not begin` : "";
    return ["lost", `a candidate ${counted(usage.possible, "time")}, with a chance of ${percent(usage.bestChance)} at best${won}`];
  }
  const reasons = usage.dropped.slice(0, MOST_OBJECTIONS).map(([why, count]) => `${counted(count, "time")}: ${why}`);
  return reasons.length > 0 ? ["dropped", reasons.join("\n")] : ["unoffered", ""];
}

/** @param {Run} run */
export function describeUnused(run) {
  const ran = new Set(run.goals.map(({ behaviour }) => behaviour));
  const callers = new Map(run.setting.behaviours.filter((it) => !ran.has(it)).map((it) => [it, /** @type {string[]} */ ([])]));
  for (const { behaviour, goal } of run.steps) callers.get(behaviour)?.push(goal.behaviour);
  const fates = [...callers].map(([behaviour, own]) => ({ behaviour, fate: fateOf(run, behaviour, own) }));
  return Object.entries(FATES).flatMap(([key, heading]) => {
    const rows = fates.filter(({ fate }) => fate[0] === key).map(({ behaviour, fate }) =>
      element("p", "", element("span", "", behaviour), element("span", "dim", fate[1])));
    return rows.length > 0 ? [element("div", `fate ${key}`, element("h3", "", heading), ...rows)] : [];
  });
}
