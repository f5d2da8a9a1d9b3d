// Short messages over the picture.
import type { DramaEvent } from "drama-princess";
import { element } from "report/words.js";
import { byId, capitalised, spoken } from "../browser.js";

const MOST_NOTICES = 3;

export function notify(text: string): void {
  const [list, notice] = [byId("notices"), element("p", "", text)];
  for (const old of list.children) if (old.textContent === text) old.remove();
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.children[0].remove();
  setTimeout(() => notice.remove(), 3000 + 50 * text.length);
}

/** Tells the player what concerns it among one tick's Events. */
export function notifyOf(events: DramaEvent[], avatar: string | null): void {
  for (const it of events) {
    if (it.event === "rejected") notify(`${capitalised(it.reason)}.`);
    if (it.event === "narration") notify(it.text);
    if (it.event === "goal_end" && it.actor === avatar && it.outcome === "failed") notify(`That did not work out: ${spoken(it.reason ?? "")}.`);
    if (it.event === "deed" && it.doer === avatar) {
      const seers = events.flatMap((other) => (other.event === "learn" && other.number === it.number && other.actor !== avatar ? [spoken(other.actor)] : []));
      notify(`${it.text} ${seers.length > 0 ? `Seen by ${seers.length > 3 ? `${seers.length} people` : seers.join(", ")}.` : "Nobody saw it."}`);
    }
  }
}
