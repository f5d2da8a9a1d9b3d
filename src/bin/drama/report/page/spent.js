// Time spent per behaviour, by everyone and by the chosen actor.
import { COLOURS } from "./paint.js";
import { actors, colourOf, lanes, run, skips } from "./run.js";
import { keepPainted, view } from "./view.js";
import { byId, duration, element, meter, percent, swatch } from "./words.js";

/** @import { Member } from "./run.js" */

/** Time on the stage with no main Goal is under `null`. @param {Member[]} some */
function tally(some) {
  /** @type {Map<string | null, {time: number, count: number, failed: number}>} */
  const sums = new Map();
  let [present, busy] = [0, 0];
  for (const { presence, lanes: own } of some) {
    for (let turn = 0; turn < presence.length; turn += 2) present += (presence[turn + 1] ?? run.end) - presence[turn];
    for (const { behaviour, lane, start, end, aside, outcome } of own.flatMap(({ goals }) => goals)) {
      const length = end - start - aside;
      const { time, count, failed } = sums.get(behaviour) ?? { time: 0, count: 0, failed: 0 };
      sums.set(behaviour, { time: time + length, count: count + 1, failed: failed + Number(outcome === "failed") });
      if (lane.layer === null) busy += length;
    }
  }
  sums.set(null, { time: present - busy, count: 0, failed: 0 });
  const share = (/** @type {string | null} */ behaviour) => (sums.get(behaviour)?.time ?? 0) / Math.max(present, 1);
  return { sums, share, largest: Math.max(1e-9, ...[...sums.keys()].map(share)) };
}

/** The layer of each behaviour that ran in one. */
const layerOf = new Map(lanes.flatMap(({ layer, goals }) => (layer === null ? [] : goals.map((goal) => [goal.behaviour, layer]))));

/** @param {ReturnType<typeof tally>} all @param {Member | undefined} actor */
function spentTable(all, actor) {
  const own = tally(actor ? [actor] : []);
  const row = (/** @type {string} */ tag, /** @type {(Node | string)[]} */ cells) =>
    element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const rows = [...all.sums].sort((a, b) => b[1].time - a[1].time).map(([behaviour, { time, count, failed }]) => {
    const colour = behaviour === null ? COLOURS.dim : colourOf(behaviour);
    const name = element(behaviour === null ? "i" : "span", "", swatch(colour), behaviour ?? "no Goal");
    const layer = behaviour === null ? undefined : layerOf.get(behaviour);
    if (layer) name.append(element("span", "dim", ` in ${layer}`));
    const shares = [all, own].flatMap(({ share }) =>
      [percent(share(behaviour)), meter(share(behaviour) / Math.max(all.largest, own.largest), colour)]);
    const counts = count > 0 ? [String(count), duration(time / count), failed > 0 ? percent(failed / count) : ""] : [];
    return row("td", [name, ...shares, ...counts]);
  });
  const head = row("th", ["Behaviour", "Everyone", "", actor?.name ?? "", "", "Goals", "Mean length", "Failed"]);
  return element("table", "", element("thead", "", head), element("tbody", "", ...rows));
}

export function startSpent() {
  const [panel, all] = [byId("spent", HTMLElement), tally(actors)];
  const unseen = new Set(skips.flatMap(({ done }) => done.map(({ behaviour }) => behaviour)));
  const unused = run.behaviours.filter((behaviour) => !all.sums.has(behaviour) && !unseen.has(behaviour));
  const never = unused.length > 0 ? [element("h3", "", "Never a Goal"), element("p", "", unused.join(", "))] : [];
  /** @type {Member | undefined | null} */
  let tabled = null;
  keepPainted(panel, () => {
    if (tabled !== view.actor) panel.replaceChildren(spentTable(all, view.actor), ...never);
    tabled = view.actor;
  });
}
