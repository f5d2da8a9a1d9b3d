// What the chosen actor would weigh now. It stands in where the record has no decision, as after a load or a skip.
import type { Candidate } from "drama-princess";
import { Panel } from "report/panel.js";
import type { View } from "report/view.js";
import { element, meter, percent } from "report/words.js";
import type { Story } from "../story.js";

const MOST_LISTED = 6;

export function mountOdds(container: HTMLElement, view: View, story: Story): Panel {
  const list = element("div", "why");
  const panel = new Panel(container, view, "inspector odds", list);
  const row = ({ behaviour, object, chance }: Candidate) => element("div", "candidate",
    element("span", "", `${behaviour} `, element("span", "dim", object ?? "")), element("b", "", percent(chance)), meter(chance, view.run.colourOf(behaviour)));
  const isPresent = () => view.time >= view.run.end;
  panel.onChange(() => [view.actor, view.goal, isPresent(), Math.floor(view.time / 2000)], () => {
    const name = view.actor?.stageName;
    if (!story.has(name) || !isPresent() || view.goal?.decision || name === story.stage.avatar()) return list.replaceChildren();
    const possible = story.stage.explain(name).candidates.filter(({ dropped, layer }) => !dropped && layer === null);
    const rows = possible.sort((a, b) => b.chance - a.chance).slice(0, MOST_LISTED).map(row);
    list.replaceChildren(element("h3", "", "If it decided now"), ...(rows.length > 0 ? rows : [element("p", "dim", "There is nothing that it could do.")]));
  });
  return panel;
}
