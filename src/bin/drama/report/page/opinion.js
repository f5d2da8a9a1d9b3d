// Why the chosen actor feels as it does for one other: the acts and deeds behind it, and who told of them.
import { actors, affectionAt, countUntil, run } from "./run.js";
import { keepPainted, refresh, view } from "./view.js";
import { byId, clock, element, signed } from "./words.js";

/** @import { Influences, Member } from "./run.js" */

const towardList = byId("toward", HTMLSelectElement);

/** Those that the actor keeps at this time, the strongest first. @param {Influences["log"]} log @param {number} time */
function influencesAt(log, time) {
  const entries = log.slice(0, countUntil(log, time, (entry) => entry[0]));
  return [...new Map(entries.map((entry) => [entry[1], entry])).values()]
    .map(([last, , wording, change, times]) => ({ last, wording: run.texts[wording], change: change / 1000, times }))
    .filter(({ times }) => times > 0)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
}

/** The one that was chosen, or else the one for whom the actor feels most. @param {Member} actor */
function towardOf(actor) {
  if (view.toward && view.toward !== actor) return view.toward;
  const strength = (/** @type {Member} */ other) => Math.abs(affectionAt(actor.feelings.get(other), view.time));
  return actors.filter((other) => other !== actor).sort((a, b) => strength(b) - strength(a)).at(0);
}

/** @param {number} change @param {(Node | string)[]} words */
function influenceRow(change, ...words) {
  return element("p", "influence", element("span", "", signed(change)), element("span", "", ...words));
}

function paintOpinion() {
  const [actor, toward] = [view.actor, view.actor && towardOf(view.actor)];
  if (!actor || !toward) return;
  towardList.selectedIndex = actors.indexOf(toward);
  const affection = affectionAt(actor.feelings.get(toward), view.time);
  const { start, log } = actor.influences.get(toward) ?? { start: 0, log: [] };
  const influences = influencesAt(log, view.time);
  const rest = influences.reduce((left, { change }) => left - change, affection - start / 1000);
  byId("influences", HTMLElement).replaceChildren(
    element("h3", "", `${actor.name} feels ${signed(affection)} for ${toward.name}`),
    influenceRow(start / 1000, "from the start"),
    ...influences.map(({ last, wording, change, times }) =>
      influenceRow(change, wording, element("span", "dim", ` (${times > 1 ? `${times} times, last ` : ""}at ${clock(last)})`))),
    // The Affection is stored in hundredths, so less than one may be rounding.
    ...(Math.abs(rest) >= 0.01 ? [influenceRow(rest, "time, and lesser things")] : []),
  );
}

export function startOpinion() {
  for (const { name } of actors) towardList.add(new Option(name));
  towardList.addEventListener("change", () => {
    view.toward = actors[towardList.selectedIndex];
    refresh();
  });
  keepPainted(byId("opinion", HTMLElement), paintOpinion);
}
