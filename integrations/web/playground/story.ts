// The running story: a Stage, the pace at which it ticks, and its record for the report's panels.
import { type Command, type DramaEvent, type Library, Stage } from "drama-princess";
import type { Part, Setting } from "report/data.js";
import { Run } from "report/run.js";
import { View } from "report/view.js";
import { Signal } from "./signal.js";

/** A record begins anew after this many seconds, so that a page left open does not fill the memory. */
const RECORD_SECONDS = 3600;
/** A frame spends at most this many milliseconds on ticks. The story slows down, and the page stays usable. */
const TICK_BUDGET = 40;
/** Keeping decisions makes a skip several times slower, so they are kept only for its end. */
const EXPLAINED_SECONDS = 20;

export class Story {
  stage: Stage;
  /** What the panels look at. */
  view!: View;
  speed = 1;
  isPaused = false;
  /** The poses before and after the last tick. */
  before: Float32Array;
  after: Float32Array;

  readonly happened = new Signal<[events: DramaEvent[]]>();
  /** Another story has taken this one's place, or time has been skipped. */
  readonly jumped = new Signal();
  readonly reloaded = new Signal();
  readonly recordBegan = new Signal();

  #owed = 0;
  #hasCommands = false;

  constructor(library: Library, private readonly seed: number, opening?: Uint8Array) {
    this.stage = new Stage(library, { seed });
    if (opening) this.stage.load(opening);
    this.before = this.after = this.stage.poses();
    this.#beginRecord();
    if (opening) this.skip(EXPLAINED_SECONDS);
    this.#tick(0);
  }

  get #step(): number {
    return 1 / (this.stage.library.contents.rate ?? 60);
  }

  /** How far the present is from `before` to `after`. */
  get blend(): number {
    return Math.min(1, this.#owed / this.#step);
  }

  send(command: Command): void {
    this.stage.send(command);
    this.#hasCommands = true;
  }

  /** Carries a Command out at once, and lets no time pass. */
  apply(command: Command): void {
    this.send(command);
    this.#tick(0);
  }

  /** It takes effect in the next tick. */
  skip(seconds: number): void {
    if (seconds > EXPLAINED_SECONDS) {
      this.send({ cmd: "keep_decisions", on: false });
      this.send({ cmd: "skip_time", seconds: seconds - EXPLAINED_SECONDS });
      this.send({ cmd: "keep_decisions", on: true });
    }
    this.send({ cmd: "skip_time", seconds: Math.min(seconds, EXPLAINED_SECONDS) });
  }

  /** Lets so many real seconds pass. */
  advance(seconds: number): void {
    if (this.isPaused) return void (this.#hasCommands && this.#tick(0));
    const deadline = performance.now() + TICK_BUDGET;
    this.#owed += seconds * this.speed;
    while (this.#owed >= this.#step) {
      this.#owed -= this.#step;
      this.#tick(this.#step);
      if (performance.now() > deadline) this.#owed %= this.#step;
    }
  }

  #tick(dt: number): void {
    const { objects } = this.stage;
    this.#hasCommands = false;
    const events = this.stage.tick(dt);
    const hasSkipped = events.some(({ event }) => event === "time_skipped");
    const poses = this.stage.poses();
    if (hasSkipped || objects !== this.stage.objects) this.before = poses;
    else if (dt > 0) this.before = this.after;
    this.after = poses;
    if (hasSkipped) this.jumped.send();
    // What came before the end of a skip is over.
    this.happened.send(events.slice(events.findLastIndex(({ event }) => event === "time_skipped") + 1));
  }

  #beginRecord(): void {
    this.stage.startReport(RECORD_SECONDS);
    const first = this.stage.reportPart() as Setting & Part;
    const run = new Run(first);
    run.add(first);
    this.view = new View(run);
    this.recordBegan.send();
  }

  /** Brings the panels up to date. */
  record(): void {
    const { run } = this.view;
    if (run.end - run.start > RECORD_SECONDS * 1000) this.#beginRecord();
    else run.add(this.stage.reportPart() as Part);
  }

  #replaced(): void {
    this.before = this.after = this.stage.poses();
    this.#beginRecord();
    this.jumped.send();
  }

  restart(): void {
    const old = this.stage;
    this.stage = new Stage(old.library, { seed: this.seed });
    old.free();
    this.#replaced();
    this.#tick(0);
  }

  /** Returns what was lost. */
  load(save: Uint8Array): string[] {
    const losses = this.stage.load(save);
    this.#replaced();
    return losses;
  }

  /** Returns what was lost. */
  reload(library: Library): string[] {
    const setting = () => JSON.stringify([this.stage.library.contents.clocks, this.stage.doors().map(({ name }) => name)]);
    const [old, before] = [this.stage.library, setting()];
    const losses = this.stage.reload(library);
    old.free();
    this.before = this.after = this.stage.poses();
    if (setting() !== before) this.#beginRecord();
    this.#tick(0);
    this.reloaded.send();
    return losses;
  }

  has(name: string | null | undefined): name is string {
    return this.stage.objects.some((object) => object.name === name);
  }
}
