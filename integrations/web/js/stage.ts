import { DramaError } from "./errors.js";
import type { Explanation, Opinion } from "./explanations.js";
import { type Game, answer, namesOf } from "./game.js";
import { type Library, checkedBytes, handleOf } from "./library.js";
import type { AwaitEvent, Choice, Command, DramaEvent } from "./messages.js";
import type { Activity, ActorState, Door, Identity, ObjectState, Performance, Rectangle } from "./readings.js";
import type { Point, Value } from "./values.js";
import { call, handles, isInCall, parse, stringify } from "./wasm.js";

export interface StageOptions {
  /** The same world, seed and Commands give the same story, here and natively. It is 0 by default. */
  seed?: number | bigint;
  game?: Game;
}

function checkedNumber(value: unknown, name: string): number {
  if (typeof value !== "number") throw new DramaError("invalid", `\`${name}\` must be a number`);
  return value;
}

/** One running story. Objects go by name. A call that is refused throws a `DramaError`. */
export class Stage {
  readonly #handle: number;
  readonly #game: Game;
  #library: Library;
  #objects: readonly Identity[] | undefined;
  /** What callbacks have sent during the present call. */
  readonly #sentMeanwhile: string[] = [];

  constructor(library: Library, options: StageOptions = {}) {
    if (typeof options !== "object" || options === null) throw new DramaError("invalid", "the options must be a table, such as { seed: 7 }");
    const { seed = 0, game = {} } = options;
    this.#library = library;
    this.#game = game;
    this.#handle = parse(this.#call(["open", handleOf(library), String(seed), namesOf(game)]));
    handles.register(this, this.#handle);
  }

  #call(request: unknown[], attached?: Uint8Array[]): Uint8Array<ArrayBuffer> {
    return call(request, attached, (question) => answer(this.#game, question));
  }

  #bytes(name: string, ...rest: unknown[]): Uint8Array<ArrayBuffer> {
    // `call` refuses it.
    if (isInCall()) return this.#call([name]);
    const thrown: unknown[] = [];
    const attempt = (...request: unknown[]) => {
      try {
        return this.#call(["stage", this.#handle, ...request]);
      } catch (error) {
        thrown.push(error);
      }
    };
    // One that is malformed must not cost the others. Another Stage's callback may have sent some before this call.
    const sendWaiting = () => this.#sentMeanwhile.splice(0).forEach((json) => attempt("send", json));
    sendWaiting();
    const reply = attempt(name, ...rest);
    sendWaiting();
    if (!reply || thrown.length > 0) throw thrown[0];
    return reply;
  }

  #ask<T>(name: string, ...rest: unknown[]): T {
    return parse(this.#bytes(name, ...rest));
  }

  #advance(name: string, seconds: number): DramaEvent[] {
    const objects = this.#objects;
    this.#objects = undefined;
    const events = this.#ask<DramaEvent[]>(name, String(seconds));
    if (!events.some(({ event }) => event === "spawn" || event === "despawn")) this.#objects = objects;
    return events;
  }

  /** Queues a Command for the next tick. A malformed one throws. One that cannot be carried out gives `rejected`. */
  send(command: Command): void {
    if (isInCall()) this.#sentMeanwhile.push(stringify(command));
    else this.#bytes("send", stringify(command));
  }

  /** Applies the Commands, lets so many seconds pass, and returns what happened. */
  tick(dt: number): DramaEvent[] {
    return this.#advance("tick", dt);
  }

  /** As `tick`, up to this time. `drama run` ticks so, to 1 / rate, 2 / rate and so on. */
  tickTo(time: number): DramaEvent[] {
    return this.#advance("tickTo", time);
  }

  get library(): Library {
    return this.#library;
  }

  /** The seconds that have been ticked. */
  get time(): number {
    return this.#ask("time");
  }

  /** The same, plus skipped time. */
  get storyTime(): number {
    return this.#ask("storyTime");
  }

  /** The hour that one of the scene's clocks shows. */
  clock(name: string): number | null {
    return this.#ask("clock", name);
  }

  /** Every actor and prop, in the order of `poses`. It is the same array until one comes or goes. */
  get objects(): readonly Identity[] {
    return (this.#objects ??= this.#ask<Identity[]>("objects"));
  }

  /** The pose of each of the `objects`, one after another. `Pose` says which number is which. */
  poses(): Float32Array<ArrayBuffer> {
    return new Float32Array(this.#bytes("poses").buffer);
  }

  /** What each actor is doing. */
  activities(): Activity[] {
    return this.#ask("activities");
  }

  object(name: string): ObjectState {
    return this.#ask("object", name);
  }

  actor(name: string): ActorState {
    return this.#ask("actor", name);
  }

  /** The name of a player's avatar. */
  avatar(player = 0): string | null {
    return this.#ask("avatar", player);
  }

  /** What the actor could be told to do with the Command `choose`. */
  menu(actor: string): Choice[] {
    return this.#ask("menu", actor);
  }

  /** Each question that waits for the Command `answer`. */
  questions(): AwaitEvent[] {
    return this.#ask("questions");
  }

  performances(): Performance[] {
    return this.#ask("performances");
  }

  worldVars(): Record<string, Value> {
    return this.#ask("worldVars");
  }

  doors(): Door[] {
    return this.#ask("doors");
  }

  bounds(): Rectangle | null {
    return this.#ask("bounds");
  }

  obstacles(): Rectangle[] {
    return this.#ask("obstacles");
  }

  /** The nearest point, within so many metres, where an actor of this radius can stand. */
  groundNear(point: Point, within: number, radius: number): Point | null {
    return this.#ask("groundNear", point, checkedNumber(within, "within"), checkedNumber(radius, "radius"));
  }

  /** Where an actor of this radius can stand. */
  groundPolygons(radius: number): Point[][] {
    return this.#ask("groundPolygons", checkedNumber(radius, "radius"));
  }

  /** What the actor would weigh if it decided now. `text` is what `drama explain` prints. It changes nothing. */
  explain(actor: string): Explanation & { text: string } {
    const [explanation, text] = this.#ask<[Explanation, string]>("explain", actor);
    return { ...explanation, text };
  }

  /** The acts and deeds behind an Affection. */
  explainFeeling(actor: string, toward: string): Opinion & { text: string } {
    const [opinion, text] = this.#ask<[Opinion, string]>("explainFeeling", actor, toward);
    return { ...opinion, text };
  }

  /** A hash of the whole state, in 16 hexadecimal digits. */
  hash(): string {
    return this.#ask("hash");
  }

  /** The whole story so far. A native program can load it. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#bytes("save");
  }

  /** Replaces the story with a saved one, and sends no Events. It returns what was lost because the files have changed. */
  load(save: Uint8Array): string[] {
    this.#objects = undefined;
    return parse(this.#call(["stage", this.#handle, "load"], [checkedBytes(save, "a save")]));
  }

  /** Goes on with edited files. It returns what was lost. */
  reload(library: Library): string[] {
    this.#objects = undefined;
    const losses = parse<string[]>(this.#call(["reload", handleOf(library), this.#handle]));
    this.#library = library;
    return losses;
  }

  startRecording(): void {
    this.#bytes("startRecording");
  }

  /** Returns the recording, which `drama replay` plays. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    return this.#bytes("stopRecording");
  }

  /** Begins to keep the data for the report's panels, for a run of about this length. A load ends that. */
  startReport(seconds: number): void {
    this.#bytes("startReport", String(seconds));
  }

  /** The data since the last call. Its form is the panels' own, and may change. */
  reportPart(): unknown {
    return this.#ask("reportPart");
  }

  /** Frees its memory now, not when it is collected. */
  free(): void {
    call(["free", this.#handle]);
  }
}
