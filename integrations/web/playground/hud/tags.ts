// What floats over the actors: speech bubbles, names, what they are doing, and the quest's arrow.
import { element } from "report/words.js";
import { Box2, Vector2 } from "three";
import { byId, setText, spoken } from "../browser.js";
import type { Player } from "../player.js";
import type { Figure } from "../scene/cast.js";
import type { Picture } from "../scene/picture.js";

const MOST_BUBBLES = 5;
/** So many square pixels of picture have room for one name. */
const ROOM_FOR_A_NAME = 60_000;
const FEELINGS = new Map([["pleased", "♥"], ["saddened", "☁"]]);

interface Tag {
  root: HTMLElement;
  parts: HTMLElement[];
  /** Measuring is slow, so it is done only when the texts change. */
  size: Vector2;
  texts: string;
}

export class Tags {
  /** Where the mouse is. */
  pointer: Vector2 | undefined;
  readonly #tags = new Map<string, Tag>();

  constructor(private readonly picture: Picture, private readonly player: Player) {}

  #tag(name: string, texts: string[]): Tag {
    let tag = this.#tags.get(name);
    if (!tag) {
      const parts = [element("p", "bubble"), element("b", "emote"), element("b", ""), element("span", ""), element("b", "arrow")];
      const root = element("div", "tag", parts[0], parts[1], element("p", "name", parts[2], parts[3]), parts[4]);
      this.#tags.set(name, (tag = { root, parts, size: new Vector2(), texts: "" }));
      byId("tags").append(root);
    }
    if (tag.texts !== texts.join("\n")) {
      tag.texts = texts.join("\n");
      tag.parts.forEach((part, index) => setText(part, texts[index]));
      tag.size.set(tag.root.offsetWidth, tag.root.offsetHeight);
    }
    return tag;
  }

  update(): void {
    const { picture, picture: { camera, cast, size }, player: { selected, avatar, hint } } = this;
    const pointed = this.pointer && picture.figureAt(this.pointer);
    byId("picture").style.cursor = pointed?.identity.isActor ? "pointer" : "";
    const isHinted = (figure: Figure) => avatar !== null && figure.identity.name === hint?.at;
    const isSpecial = (figure: Figure) => figure === pointed || isHinted(figure) || [selected, avatar].includes(figure.identity.name);
    const rank = (figure: Figure) => figure.position.distanceTo(camera.centre) - 1e3 * Number(isSpecial(figure)) - 2e3 * Number(figure.line !== undefined);
    const figures = [...cast.figures.values()].filter((it) => isSpecial(it) || (it.body && picture.shows(it))).sort((a, b) => rank(a) - rank(b));

    const [taken, shown, screen] = [[] as Box2[], new Set<string>(), new Box2(new Vector2(), size)];
    let [bubbles, names] = [0, 0];
    for (const figure of figures) {
      const [at, { name }] = [camera.onScreen(figure.pointAt(1.06), size), figure.identity];
      const line = bubbles < MOST_BUBBLES ? figure.line?.text : undefined;
      if (!at || !screen.containsPoint(at) || (!line && !isSpecial(figure) && names >= (size.x * size.y) / ROOM_FOR_A_NAME)) continue;
      const emote = FEELINGS.get(figure.feeling?.word ?? "") ?? (figure.pose === "sleep" ? "z z" : "");
      const doing = figure.activity?.player === null && !line ? spoken(figure.activity.goal?.behaviour ?? "") : "";
      const tag = this.#tag(name, [line ?? "", emote, spoken(name), doing, isHinted(figure) ? "▼" : ""]);
      const corner = new Vector2(Math.max(2, Math.min(at.x - tag.size.x / 2, size.x - tag.size.x - 2)), Math.max(2, at.y - tag.size.y));
      const box = new Box2(corner, corner.clone().add(tag.size));
      const obstacle = () => taken.find((other) => other.intersectsBox(box));
      // What matters moves up out of the way. A mere name is left out.
      for (let other = obstacle(); other && (line || isSpecial(figure)); other = obstacle()) box.translate(new Vector2(0, other.min.y - box.max.y - 2));
      if (obstacle()) continue;
      taken.push(box);
      shown.add(name);
      tag.root.style.translate = `${Math.round(box.min.x)}px ${Math.round(box.min.y)}px`;
      tag.root.classList.toggle("selected", name === selected);
      if (line) bubbles++;
      else names++;
    }
    for (const [name, { root }] of this.#tags) {
      root.style.visibility = shown.has(name) ? "" : "hidden";
      if (!cast.figures.has(name) && this.#tags.delete(name)) root.remove();
    }
  }
}
