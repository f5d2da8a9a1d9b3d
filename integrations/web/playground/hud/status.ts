// The clock, the avatar's purse and the quest's hint, at the top of the picture.
import { clock, hourOfDay } from "report/words.js";
import { byId, setText, spoken } from "../browser.js";
import type { Looks } from "../looks.js";
import type { Player } from "../player.js";
import type { Story } from "../story.js";

export function showStatus({ stage }: Story, { avatar, hint }: Player, looks: Looks): void {
  const hour = stage.clock(looks.clock?.name ?? "day");
  setText(byId("clock"), hour === null ? clock(stage.storyTime * 1000) : `${hour > 6 && hour < 20 ? "☀" : "☾"} ${hourOfDay(hour, 24)}`);
  const actor = avatar === null ? undefined : stage.actor(avatar);
  const numbers = Object.entries({ ...actor?.drives, ...actor?.traits }).filter(([name]) => looks.traits?.purse?.includes(name));
  const purse = numbers.map(([name, value]) => `${spoken(name)} ${Math.round(Number(value))}`);
  byId("you").hidden = !actor;
  setText(byId("purse"), [`You are ${spoken(avatar ?? "")}`, ...purse].join(" · "));
  byId("hint").hidden = !actor || !hint || stage.performances().length > 0;
  byId("go").hidden = hint?.at === undefined;
  setText(byId("hint-text"), hint?.text ?? "");
  byId("stick").hidden = !actor;
}
