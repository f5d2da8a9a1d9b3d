// Who is selected, and its drives.
import { element, setOptions } from "report/words.js";
import { byId, setText, spoken } from "../browser.js";
import type { Player } from "../player.js";
import type { Story } from "../story.js";

export function mountCard(story: Story, player: Player): () => void {
  const [list, become] = [byId<HTMLSelectElement>("actor"), byId<HTMLButtonElement>("become")];
  list.addEventListener("change", () => player.select(list.value));
  become.addEventListener("click", () => player.toggleAvatar());
  return () => {
    const { selected, avatar, actors } = player;
    // Touching an open list would close it.
    if (list.value !== selected || [...list.options].map(({ value }) => value).join() !== actors.join()) {
      setOptions(list, actors.map((name) => [name]));
      list.value = selected ?? "";
    }
    become.disabled = selected === null;
    setText(become, selected !== null && selected === avatar ? "Let go" : "Take control");
    const drives = Object.entries(selected === null ? {} : story.stage.actor(selected).drives);
    byId("drives").replaceChildren(...drives.map(([name, value]) => element("span", "", `${spoken(name)} `, element("b", "", value.toFixed(Math.abs(value) < 10 ? 2 : 0)))));
  };
}
