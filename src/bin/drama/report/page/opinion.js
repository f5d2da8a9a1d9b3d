// Why the chosen actor feels as it does for one other: the acts and deeds behind it, and who told of them.
import { timeOf } from "./clocks.js";
import { Panel } from "./panel.js";
import { during } from "./sorted.js";
import { element, picker, setOptions, signed } from "./words.js";

/** @import { View } from "./view.js" */

/** The one that was chosen, or else the one for whom the actor feels most. @param {View} view */
export function towardOf({ run, actor, toward, time }) {
  if (!actor || (toward && toward !== actor)) return toward;
  const others = run.actors.filter((other) => other !== actor);
  return others.sort((a, b) => Math.abs(actor.affectionAt(b, time)) - Math.abs(actor.affectionAt(a, time))).at(0);
}

/** @param {number} change @param {(Node | string)[]} words */
function influenceRow(change, ...words) {
  return element("p", "influence", element("span", "", signed(change)), element("span", "", ...words));
}

/** @param {HTMLElement} container @param {View} view */
export function mountOpinion(container, view) {
  const { actors } = view.run;
  const others = picker("Toward", () => {
    view.toward = actors[others.selectedIndex];
    view.refresh();
  });
  const list = element("div", "influences");
  const panel = new Panel(container, view, "opinion", element("label", "", "Toward ", others), list);
  panel.onChange(() => [actors.length], () => setOptions(others, actors.map(({ name }) => [name])));
  panel.onPaint(() => {
    const [{ actor, time }, toward] = [view, towardOf(view)];
    if (!actor || !toward) return;
    others.selectedIndex = actors.indexOf(toward);
    const affection = actor.affectionAt(toward, time);
    const { start, influences: log } = actor.feelings.get(toward) ?? { start: 0, influences: [] };
    const latest = new Map(during(log, -Infinity, time).map((entry) => [entry.source, entry]));
    const influences = [...latest.values()].filter(({ times }) => times > 0).sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
    const rest = influences.reduce((left, { change }) => left - change, affection - start);
    list.replaceChildren(
      element("h4", "", `${actor.name} feels ${signed(affection)} for ${toward.name}`),
      influenceRow(start, "from the start"),
      ...influences.map(({ time: last, wording, change, times }) =>
        influenceRow(change, wording, element("span", "dim", ` (${times > 1 ? `the last of ${times} such, ` : ""}at ${timeOf(view.run, last)})`))),
      // The Affection is stored in hundredths, so less than one may be rounding.
      ...(Math.abs(rest) >= 0.01 ? [influenceRow(rest, "time, and lesser things")] : []),
    );
  });
  return panel;
}
