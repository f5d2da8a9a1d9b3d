// How a piece of news spread: who saw the deed, who told whom, and when.
import { timeOf } from "./clocks.js";
import { Panel } from "./panel.js";
import { button, counted, element, picker, setOptions } from "./words.js";

/** @import { Member } from "./member.js" */
/** @import { Deed, Learner } from "./run.js" */
/** @import { View } from "./view.js" */

/** The list has this many deeds: those that were passed on most. */
const LISTED_DEEDS = 1000;
const DEEPEST_INDENT = 12;

/** Each learner comes under the one who told it. @param {Learner[]} learners */
function inOrderOfTelling(learners) {
  /** @typedef {{learner: Learner, depth: number, listeners: Branch[]}} Branch */
  /** @type {Branch[]} */
  const roots = [];
  /** An actor can forget, and learn again. @type {Map<Member | null, Branch>} */
  const latest = new Map();
  for (const learner of learners) {
    const teller = latest.get(learner.teller);
    const branch = { learner, depth: teller ? teller.depth + 1 : 0, listeners: [] };
    (teller?.listeners ?? roots).push(branch);
    latest.set(learner.actor, branch);
  }
  const [ordered, waiting] = [/** @type {Branch[]} */ ([]), roots.reverse()];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    ordered.push(next);
    waiting.push(...next.listeners.reverse());
  }
  return ordered;
}

/** @param {Deed} deed @param {Learner} learner */
function howLearnt({ doer }, { actor, teller }) {
  if (teller) return `${teller.name} told ${actor.name}`;
  return `${actor.name} ${doer === null ? "knew of" : doer === actor ? "did" : "saw"} it`;
}

/** @param {HTMLElement} container @param {View} view */
export function mountNews(container, view) {
  const { run } = view;
  const [list, spread] = [Object.assign(picker("Deed", () => view.refresh()), { size: 8 }), element("div", "spread")];
  const panel = new Panel(container, view, "news", list, spread);
  /** @type {{time: number, row: HTMLElement}[]} */
  let rows = [];
  const chosen = () => /** @type {Deed | undefined} */ (run.deeds[parseInt(list.value)]);

  panel.onChange(() => [run.deeds.length, run.deeds.reduce((sum, { told }) => sum + told, 0), run.newsLeftOut], () => {
    const deeds = [...run.deeds.entries()].sort(([, a], [, b]) => b.told - a.told).slice(0, LISTED_DEEDS);
    const notes = /** @type {const} */ ([[run.deeds.length - deeds.length, "other deed"], [run.newsLeftOut, "later Event"]]);
    setOptions(list, [
      ...deeds.map(([number, { time, text, told }]) =>
        [String(number), `${timeOf(run, time)} · ${text} · ${told > 0 ? `told to ${told}` : "never told"}`]),
      ...notes.filter(([count]) => count > 0).map(([count, noun]) => [noun, `${counted(count, noun)} left out`]),
    ]);
    for (const option of list.options) option.disabled = option.index >= deeds.length;
    list.hidden = deeds.length === 0;
  });
  panel.onChange(() => [chosen(), chosen()?.learners.length], () => {
    const deed = chosen();
    if (!deed) return spread.replaceChildren(element("p", "dim", "No deed has been done in this run."));
    rows = inOrderOfTelling(deed.learners).map(({ learner, depth }) => {
      const row = element("p", "", button("", () => view.lookAt(learner.time, learner.actor), timeOf(run, learner.time)), howLearnt(deed, learner));
      row.style.marginLeft = `${18 * Math.min(depth, DEEPEST_INDENT)}px`;
      return { time: learner.time, row };
    });
    spread.replaceChildren(element("h4", "", deed.text));
    for (const { row } of rows) spread.append(row);
  });
  panel.onPaint(() => rows.forEach(({ time, row }) => row.classList.toggle("later", time > view.time)));
  return panel;
}
