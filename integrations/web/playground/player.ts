// The visitor: whom it looks at, and whom it plays.
import type { Point, Target } from "drama-princess";
import { type Looks, entry } from "./looks.js";
import { Signal } from "./signal.js";
import type { Story } from "./story.js";

export class Player {
  readonly selectedAnother = new Signal();
  /** The object whose offers lead the menu. */
  approached: string | null = null;
  #selected: string | null = null;
  #steering = "";

  constructor(private readonly story: Story, private readonly looks: Looks) {}

  get avatar(): string | null {
    return this.story.stage.avatar();
  }

  get actors(): string[] {
    return this.story.stage.objects.filter(({ isActor }) => isActor).map(({ name }) => name);
  }

  /** Whom the world's makers have in mind for a player. */
  get usualAvatar(): string | undefined {
    return this.actors.find((name) => name === this.looks.keys?.avatar);
  }

  get selected(): string | null {
    const { actors } = this;
    return actors.find((name) => name === this.#selected) ?? actors.at(0) ?? null;
  }

  get hint(): { text: string; at?: string } | undefined {
    const { quest } = this.looks;
    return quest && entry(quest.hints, String(this.story.stage.worldVars()[quest.var]));
  }

  select(name: string): void {
    this.#selected = name;
    this.selectedAnother.send();
  }

  selectNext(way: number): void {
    const { actors, selected } = this;
    if (selected) this.select(actors[(actors.indexOf(selected) + way + actors.length) % actors.length]);
  }

  become(name: string | null): void {
    this.steer(null, false);
    this.approached = null;
    this.story.apply(name === null ? { cmd: "no_avatar" } : { cmd: "avatar", actor: name });
    if (name !== null) this.select(name);
  }

  toggleAvatar(): void {
    this.become(this.avatar === this.selected ? null : this.selected);
  }

  walkTo(to: Target, isRunning: boolean): void {
    const { avatar } = this;
    if (avatar === null || avatar === to) return;
    this.approached = typeof to === "string" ? to : null;
    this.story.send({ cmd: "go_to", actor: avatar, to, gait: isRunning ? "run" : "walk" });
  }

  followHint(): void {
    const at = this.hint?.at;
    if (this.story.has(at)) this.walkTo(at, true);
  }

  /** Call it every frame. It sends a Command only when something has changed. */
  steer(direction: Point | null, isRunning: boolean): void {
    const { avatar } = this;
    const isFree = avatar !== null && this.story.stage.activities().every((it) => it.name !== avatar || it.goal?.source !== "cutscene");
    const steering = isFree && direction ? `${avatar} ${direction.map((it) => it.toFixed(1))} ${isRunning}` : "";
    if (steering === this.#steering) return;
    this.#steering = steering;
    if (!isFree) return;
    this.story.send(direction ? { cmd: "follow_input", actor: avatar, direction, gait: isRunning ? "run" : "walk" } : { cmd: "release", actor: avatar });
  }
}
