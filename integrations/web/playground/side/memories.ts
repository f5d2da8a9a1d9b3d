// What the chosen actor remembers now. The report's own panel, below it, shows how each deed got around.
import type { Recollection } from "drama-princess";
import { Panel } from "report/panel.js";
import type { View } from "report/view.js";
import { clock, element } from "report/words.js";
import type { Story } from "../story.js";

export function mountMemories(container: HTMLElement, view: View, story: Story): Panel {
  const list = element("div", "");
  const panel = new Panel(container, view, "memories", list);
  panel.onPaint(() => {
    const name = view.actor?.stageName;
    if (!story.has(name)) return list.replaceChildren();
    const row = ({ text, doer, from, secondsAgo }: Recollection) =>
      element("p", "", text, element("span", "dim", `${from !== null ? `Heard from ${from}` : doer === name ? "Did it" : "Saw it"} · ${clock(secondsAgo * 1000)} ago`));
    const rows = story.stage.actor(name).recollections.sort((a, b) => a.secondsAgo - b.secondsAgo).map(row);
    list.replaceChildren(element("h3", "", `${name} remembers`), ...(rows.length > 0 ? rows : [element("p", "dim", "No deed, so far.")]), element("h3", "", "How news got around"));
  });
  return panel;
}
