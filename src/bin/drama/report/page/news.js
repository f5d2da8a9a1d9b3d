// How a piece of news spread: who saw the deed, who told whom, and when.
import { members, run } from "./run.js";
import { keepPainted, lookAt, refresh, view } from "./view.js";
import { byId, clock, counted, element } from "./words.js";

/** @import { Deed, Learner } from "./run.js" */

/** The list has this many deeds: those that were passed on most. */
const LISTED_DEEDS = 1000;
const DEEPEST_INDENT = 12;

const deedList = byId("deeds", HTMLSelectElement);
const spread = byId("spread", HTMLElement);
const timesTold = (/** @type {Deed} */ deed) => deed.learners.filter(([, , teller]) => teller !== null).length;
const deeds = run.news.deeds.map((deed) => ({ ...deed, told: timesTold(deed) }))
  .sort((a, b) => b.told - a.told).slice(0, LISTED_DEEDS);
/** The rows of the deed that is shown. @type {{time: number, row: HTMLElement}[]} */
let spreadRows = [];

/** Each learner comes under the one who told it. @param {Learner[]} learners */
function inOrderOfTelling(learners) {
  /** @typedef {{learner: Learner, depth: number, listeners: Branch[]}} Branch */
  /** @type {Branch[]} */
  const roots = [];
  /** An actor can forget, and learn again. @type {Map<number | null, Branch>} */
  const latest = new Map();
  for (const learner of learners) {
    const teller = latest.get(learner[2]);
    const branch = { learner, depth: teller ? teller.depth + 1 : 0, listeners: [] };
    (teller?.listeners ?? roots).push(branch);
    latest.set(learner[1], branch);
  }
  const [ordered, waiting] = [/** @type {Branch[]} */ ([]), roots.reverse()];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    ordered.push(next);
    waiting.push(...next.listeners.reverse());
  }
  return ordered;
}

/** @param {Deed} deed @param {Learner} learner */
function howLearnt({ doer }, [, actor, teller]) {
  const { name } = members[actor];
  if (teller !== null) return `${members[teller].name} told ${name}`;
  return `${name} ${doer === null ? "knew of" : doer === actor ? "did" : "saw"} it`;
}

function showDeed() {
  const deed = deeds[deedList.selectedIndex];
  spreadRows = inOrderOfTelling(deed.learners).map(({ learner, depth }) => {
    const [time, actor] = learner;
    const jump = element("button", "", clock(time));
    jump.addEventListener("click", () => lookAt(time, members[actor]));
    const row = element("p", "", jump, howLearnt(deed, learner));
    row.style.marginLeft = `${18 * Math.min(depth, DEEPEST_INDENT)}px`;
    return { time, row };
  });
  spread.replaceChildren(element("h3", "", run.texts[deed.text]));
  for (const { row } of spreadRows) spread.append(row);
  refresh();
}

export function startNews() {
  if (deeds.length === 0) {
    deedList.hidden = true;
    spread.append(element("p", "dim", "No deed was done in this run."));
    return;
  }
  for (const { time, text, told } of deeds) {
    deedList.add(new Option(`${clock(time)} · ${run.texts[text]} · ${told > 0 ? `told to ${told}` : "never told"}`));
  }
  const notes = /** @type {const} */ ([[run.news.deeds.length - deeds.length, "other deed"], [run.news.leftOut, "later Event"]]);
  for (const [count, noun] of notes.filter(([left]) => left > 0)) {
    deedList.add(Object.assign(new Option(`${counted(count, noun)} left out`), { disabled: true }));
  }
  deedList.selectedIndex = 0;
  deedList.addEventListener("change", showDeed);
  showDeed();
  keepPainted(spread, () => spreadRows.forEach(({ time, row }) => row.classList.toggle("later", time > view.time)));
}
