// The Goals that failed or were interrupted, each with its cause.
import { timeOf } from "./clocks.js";
import { Panel } from "./panel.js";
import { button, counted, element, lengthOf, picker, setOptions, swatch } from "./words.js";

/** @import { Goal } from "./member.js" */
/** @import { View } from "./view.js" */

/** The list grows by this many at a time. */
const BATCH = 200;
/** @type {{label: string, any: string, of: (goal: Goal) => string}[]} */
const FACETS = [
  { label: "Outcome", any: "Any outcome", of: (goal) => goal.outcome },
  { label: "Actor of the Goal", any: "Anyone", of: (goal) => goal.actor.name },
  { label: "Behaviour", any: "Any behaviour", of: (goal) => goal.behaviour },
  { label: "Reason", any: "Any reason", of: (goal) => goal.ending?.reason ?? "" },
];

/** @param {HTMLElement} container @param {View} view */
export function mountFailures(container, view) {
  const { run } = view;
  const filters = FACETS.map((facet) => ({ ...facet, list: picker(facet.label, () => view.refresh()) }));
  const [total, list] = [element("span", "dim total"), element("div", "list")];
  const panel = new Panel(container, view, "failures", element("div", "bar", ...filters.map((it) => it.list), total), list);
  /** @type {Map<Goal, HTMLElement>} */
  let rows = new Map();
  let most = BATCH;

  /** @param {Goal} goal */
  function rowOf(goal) {
    return button(`failure ${goal.outcome}`, () => view.show(goal, goal.end),
      element("time", "", timeOf(run, goal.end)),
      element("b", "", goal.actor.name),
      element("span", "", swatch(run.colourOf(goal.behaviour)), goal.title),
      element("span", "dim", goal.end > goal.start ? lengthOf(goal) : "at once"),
      element("span", "cause", goal.ending?.cause ?? goal.ending?.reason ?? ""));
  }

  /** @param {Goal} goal @param {unknown} [ignored] a filter */
  const passes = (goal, ignored) => filters.every((it) => it === ignored || it.list.selectedIndex < 1 || it.of(goal) === it.list.value);

  setOptions(filters[0].list, [["", ""], ["failed"]]);
  filters[0].list.value = "failed";
  panel.onChange(() => filters.map((it) => it.list.value), () => {
    most = BATCH;
    list.scrollTop = 0;
  });
  panel.onChange(() => [run.goals.length, run.cutShort.length, run.skips.length, most, ...filters.map((it) => it.list.value)], () => {
    // Each option counts what would be listed with it.
    for (const filter of filters) {
      const counts = new Map(filter.list.selectedIndex > 0 ? [[filter.list.value, 0]] : []);
      for (const goal of run.cutShort) if (passes(goal, filter)) counts.set(filter.of(goal), (counts.get(filter.of(goal)) ?? 0) + 1);
      const options = [...counts].sort((a, b) => b[1] - a[1]).map(([value, count]) => [value, `${value} (${count})`]);
      setOptions(filter.list, [["", filter.any], ...options]);
    }
    const found = run.cutShort.filter((goal) => passes(goal));
    const unseen = run.skips.reduce((sum, { failed }) => sum + failed, 0);
    total.textContent = `${found.length.toLocaleString("en")} of ${counted(run.goals.length, "Goal")}` +
      (unseen > 0 ? `; ${unseen} failed in skipped time` : "");
    rows = new Map(found.slice(0, most).map((goal) => [goal, rows.get(goal) ?? rowOf(goal)]));
    const more = () => {
      most += BATCH;
      view.refresh();
    };
    const footer = found.length > most ? [button("more", more, `Show more of the other ${found.length - most}`)] : [];
    list.replaceChildren(...rows.values(), ...footer, ...(found.length === 0 ? [element("p", "dim", "There are none.")] : []));
  });
  panel.onPaint(() => rows.forEach((row, goal) => row.classList.toggle("own", goal === view.goal)));
  return panel;
}
