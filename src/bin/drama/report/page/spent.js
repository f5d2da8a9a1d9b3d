// Time spent per behaviour, by the chosen actor and by everyone.
import { COLOURS } from "./paint.js";
import { Panel } from "./panel.js";
import { describeUnused } from "./unused.js";
import { duration, element, meter, percent, swatch, tableRow } from "./words.js";

/** @import { Member } from "./member.js" */
/** @import { Run } from "./run.js" */
/** @import { View } from "./view.js" */

/** Time on the stage with no main Goal is under `null`. @param {Member[]} some */
function tally(some) {
  /** @type {Map<string | null, {time: number, count: number, failed: number, layer: string | null}>} */
  const sums = new Map();
  let [present, busy] = [0, 0];
  for (const { presence, lanes, run } of some) {
    for (let turn = 0; turn < presence.length; turn += 2) present += (presence[turn + 1] ?? run.end) - presence[turn];
    for (const { behaviour, lane: { layer }, start, end, aside, outcome } of lanes.flatMap(({ goals }) => goals)) {
      const length = end - start - aside;
      const { time, count, failed } = sums.get(behaviour) ?? { time: 0, count: 0, failed: 0 };
      sums.set(behaviour, { time: time + length, count: count + 1, failed: failed + Number(outcome === "failed"), layer });
      if (layer === null) busy += length;
    }
  }
  sums.set(null, { time: present - busy, count: 0, failed: 0, layer: null });
  const share = (/** @type {string | null} */ behaviour) => (sums.get(behaviour)?.time ?? 0) / Math.max(present, 1);
  return { sums, share, largest: Math.max(1e-9, ...[...sums.keys()].map(share)) };
}

/** @param {Run} run @param {Member | undefined} actor */
function spentTable(run, actor) {
  const [own, all] = [tally(actor ? [actor] : []), tally(run.actors)];
  const order = [...all.sums].sort(([a], [b]) => own.share(b) - own.share(a) || all.share(b) - all.share(a));
  const rows = order.map(([behaviour, { layer }]) => {
    const colour = behaviour === null ? COLOURS.dim : run.colourOf(behaviour);
    const name = element(behaviour === null ? "i" : "span", "", swatch(colour), behaviour ?? "no Goal", element("span", "dim", layer ? ` in ${layer}` : ""));
    return tableRow("td", [name, ...[own, all].flatMap(({ sums, share }) => {
      const sum = sums.get(behaviour);
      if (!sum) return ["", "", "", "", ""];
      const counts = sum.count > 0 ? [String(sum.count), duration(sum.time / sum.count), sum.failed > 0 ? String(sum.failed) : ""] : ["", "", ""];
      return [percent(share(behaviour)), meter(share(behaviour) / Math.max(all.largest, own.largest), colour), ...counts];
    })]);
  });
  const groups = element("tr", "groups", element("th", ""),
    ...[actor?.name ?? "", "Everyone"].map((text) => Object.assign(element("th", "", text), { colSpan: 5 })));
  const columns = ["Time", "", "Goals", "Mean length", "Failed"];
  return element("table", "", element("thead", "", groups, tableRow("th", ["Behaviour", ...columns, ...columns])), element("tbody", "", ...rows));
}

/** @param {HTMLElement} container @param {View} view */
export function mountSpent(container, view) {
  const { run } = view;
  const [table, unused] = [element("div", "table"), element("div", "")];
  const panel = new Panel(container, view, "spent", table, unused);
  // In a run that grows, the shares are summed again each second.
  panel.onChange(() => [view.actor, run.goals.length, run.cutShort.length, Math.floor(run.end / 1000)], () => table.replaceChildren(spentTable(run, view.actor)));
  panel.onChange(() => [run.goals.length, run.steps.length, run.usage], () => unused.replaceChildren(...describeUnused(run)));
  return panel;
}
