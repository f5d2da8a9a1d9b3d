// The story, sentence by sentence. It follows the time and the chosen Goal, and a click on a sentence goes there.
import { stamp, timeOf } from "./clocks.js";
import { Panel } from "./panel.js";
import { countUntil, during } from "./sorted.js";
import { button, element, picker, setOptions } from "./words.js";

/** @import { Goal } from "./member.js" */
/** @import { Sentence } from "./run.js" */
/** @import { View } from "./view.js" */

/** This many sentences are in the page before and after the present one. */
const AROUND = 40;

/** A Goal that has just failed comes before the one that follows it. @param {Sentence} sentence */
function goalOfSentence({ time, about: [subject] }) {
  return subject && (during(subject.main.failures, time, time).at(-1)?.goal ?? subject.goalAt(time) ?? subject.goalAt(time - 1));
}

/** @param {Sentence} sentence @param {Goal | undefined} goal */
function tellsOf(sentence, goal) {
  const { time, about } = sentence;
  if (!goal || time < goal.start || time > goal.end) return false;
  if (goal.source === "cutscene") return goal.actor.goalAt(time) === goal && about.some((member) => goal.cutscene?.cast.includes(member));
  if (about[0] === goal.actor) return goal.lane.layer !== null || goalOfSentence(sentence) === goal;
  return about[0] === goal.object && about.includes(goal.actor);
}

/** @param {HTMLElement} container @param {View} view */
export function mountStory(container, view) {
  const { run } = view;
  const [scope, list] = [picker("Sentences to show", () => view.refresh()), element("div", "sentences")];
  const panel = new Panel(container, view, "story", element("div", "bar", element("b", "", "Story"), scope), list);
  /** @type {Sentence[]} */
  let listed = [];
  /** The rows that are in the page. @type {Map<Sentence, HTMLElement>} */
  let rows = new Map();
  let [from, to] = [0, 0];

  /** @param {Sentence} sentence */
  function rowOf(sentence) {
    const { time, text, about } = sentence;
    const go = () => {
      const actor = about.find(({ isActor }) => isActor);
      view.lookAt(time, actor, actor === about[0] ? goalOfSentence(sentence) : undefined);
    };
    const when = stamp(run, time);
    when.title = timeOf(run, time);
    return button("sentence", go, when, element("span", "", text));
  }

  /** Rows that stay are left alone, so that the list does not jump under a click. @param {number} first @param {number} last */
  function fillList(first, last) {
    [from, to] = [Math.max(0, first), Math.min(last, listed.length)];
    const anchor = [...rows.values()].find((row) => row.offsetTop >= list.scrollTop && row.matches(".own, :hover")) ??
      [...rows.values()].find((row) => row.offsetTop >= list.scrollTop);
    const offset = anchor && anchor.offsetTop - list.scrollTop;
    rows = new Map(listed.slice(from, to).map((sentence) => [sentence, rows.get(sentence) ?? rowOf(sentence)]));
    const kept = new Set(rows.values());
    for (const child of [...list.children]) if (!kept.has(/** @type {HTMLElement} */ (child))) child.remove();
    [...kept].forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index] ?? null));
    if (rows.size === 0) list.append(element("p", "dim", "There is nothing to tell."));
    if (anchor?.isConnected) list.scrollTop = anchor.offsetTop - Number(offset);
  }

  function markRows() {
    for (const [sentence, row] of rows) {
      row.classList.toggle("own", tellsOf(sentence, view.goal));
      row.classList.toggle("later", sentence.time > view.time);
    }
  }

  const present = () => countUntil(listed, view.time, ({ time }) => time);
  panel.onChange(() => [view.actor], () => {
    const name = view.actor?.name ?? "the actor";
    setOptions(scope, [["told", `Highlights, and all about ${name}`], ["own", `Only ${name}`], ["all", "Everything"]]);
  });
  panel.onChange(() => [scope.value, view.actor, view.goal?.cutscene, run.story.length], () => {
    const [{ actor, goal }, { value }, first] = [view, scope, listed[from]?.time ?? run.start];
    const isWanted = (/** @type {Sentence} */ it) => (value === "told" && !it.isRoutine) || value === "all" ||
      (actor && it.about.includes(actor)) || (goal?.source === "cutscene" && tellsOf(it, goal));
    listed = run.story.filter(isWanted);
    const start = countUntil(listed, first - 1, ({ time }) => time);
    fillList(start, start + Math.max(to - from, 2 * AROUND));
    markRows();
  });
  panel.onChange(() => [view.time, view.goal, view.actor, scope.value], () => {
    const index = present();
    const isNearAnEnd = (index < from + AROUND / 2 && from > 0) || (index > to - AROUND / 2 && to < listed.length);
    if (isNearAnEnd) fillList(index - AROUND, index + AROUND);
    markRows();
    const own = [...rows.keys()].filter((sentence) => tellsOf(sentence, view.goal));
    const shown = own.findLast(({ time }) => time <= view.time) ?? own[0];
    // Playing on through a long Goal, the list keeps up with the time.
    const isRecent = shown && index - listed.indexOf(shown, from) < 6;
    const row = rows.get(isRecent ? shown : listed[Math.max(0, index - 1)]);
    if (row && (row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight)) {
      list.scrollTop = row.offsetTop - list.clientHeight / 3;
    }
  });
  list.addEventListener("scroll", () => {
    const [isAtTop, isAtBottom] = [list.scrollTop < 200, list.scrollTop + list.clientHeight > list.scrollHeight - 200];
    if (isAtTop && from > 0) fillList(from - AROUND, Math.min(to, from + 3 * AROUND));
    else if (isAtBottom && to < listed.length) fillList(Math.max(from, to - 3 * AROUND), to + AROUND);
    markRows();
  });
  return panel;
}
