// The game's part in the shipped worlds: what their `emit` steps ask for. The picture answers `camera`.
import type { DramaEvent, Point } from "drama-princess";
import { byId } from "./browser.js";
import type { Looks } from "./looks.js";
import type { Story } from "./story.js";

/** How far a kick carries, in metres, with nothing in the way. */
const KICK = [5, 4, 3, 2, 1];

export function obey(events: DramaEvent[], story: Story, looks: Looks): void {
  for (const it of events) {
    if (it.event !== "signal" || it.skipped) continue;
    const { seconds, ball } = it.data;
    if (it.name === looks.clock?.skip_on && typeof seconds === "number") story.skip(seconds);
    if (it.name === "kick" && typeof ball === "string" && story.has(ball) && story.has(it.actor)) {
      const [[x, y, z], [east, , south]] = [story.stage.object(ball).position, story.stage.actor(it.actor).facing];
      const to = KICK.map((metres): Point | null => story.stage.groundNear([x + east * metres, y, z + south * metres], 0.1, 0.6)).find(Boolean);
      if (to) story.send({ cmd: "teleport", name: ball, to });
    }
  }
}

export function fadeIn(): void {
  if (!matchMedia("(prefers-reduced-motion)").matches) byId("picture").animate({ opacity: [0.2, 1] }, 500);
}
