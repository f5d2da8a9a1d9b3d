// The report's panels, over the running story.
import { mountAffection } from "report/affection.js";
import { mountInspector } from "report/inspector.js";
import { mountNews } from "report/news.js";
import { mountOpinion } from "report/opinion.js";
import type { Panel } from "report/panel.js";
import { mountStory } from "report/story.js";
import { byId } from "../browser.js";
import type { Player } from "../player.js";
import type { Story } from "../story.js";
import { mountMemories } from "./memories.js";
import { mountOdds } from "./odds.js";

/** Returns a function that brings them up to date. */
export function mountPanels(story: Story, player: Player): () => void {
  let panels: Panel[] = [];
  /** The actor that the panels were last told to show. */
  let told: string | null = null;

  function showSelected(): void {
    const { view } = story;
    told = player.selected;
    view.lookAt(view.run.end, view.run.actors.findLast(({ stageName }) => stageName === told));
  }

  function mount(): void {
    const { view } = story;
    for (const panel of panels) panel.remove();
    panels = [
      mountInspector(byId("why"), view),
      mountOdds(byId("why"), view, story),
      mountOpinion(byId("feelings"), view),
      mountAffection(byId("feelings"), view),
      mountMemories(byId("memory"), view, story),
      mountNews(byId("memory"), view),
      mountStory(byId("story"), view),
    ];
    showSelected();
    view.addEventListener("paint", () => {
      byId("now").hidden = view.time >= view.run.end;
      // A click in a panel can pick another actor.
      const name = view.actor?.stageName;
      if (view === story.view && told === player.selected && name !== told && story.has(name)) player.select((told = name));
    });
  }

  byId("now").addEventListener("click", showSelected);
  story.recordBegan.listen(mount);
  mount();
  return () => {
    story.record();
    if (told !== player.selected) showSelected();
    // Between two Goals, the last one stays on show.
    if (story.view.time >= story.view.run.end) story.view.goal ??= story.view.actor?.main.goals.at(-1);
  };
}
