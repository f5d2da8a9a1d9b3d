// What a game registers, for the `game.NAME` in a world's files.
import { DramaError } from "./errors.js";
import type { Value } from "./values.js";

/** Who asks, and about what. */
export interface Cue {
  actor: string | null;
  object: string | null;
  behaviour: string | null;
  arguments: Value[];
  time: number;
}

export interface StepCue extends Cue {
  moment: "start" | "tick" | "interrupted" | "skipped";
  /** The step's table in the file. */
  data: Record<string, Value>;
  /** The seconds since the step began, and in this tick. */
  elapsed: number;
  dt: number;
  /** Set it to remember something until the next call. Saves keep it. */
  memory: string;
}

export type Progress = "running" | "done" | "failed";

/** A callback may call `Stage.send`, and nothing else of this package. */
export interface Game {
  /** For expressions. `null` or `undefined` means that there is no value. */
  values?: Record<string, (cue: Cue) => Value | null | undefined>;
  /** Each multiplies a candidate's weight. */
  factors?: Record<string, (cue: Cue) => number>;
  /** Each is called in every tick, until it is done or has failed. */
  steps?: Record<string, (cue: StepCue) => Progress>;
}

export function namesOf({ values = {}, factors = {}, steps = {} }: Game): string[][] {
  return [values, factors, steps].map((callbacks) => Object.entries(callbacks).map(([name, callback]) => {
    if (typeof callback !== "function") throw new DramaError("invalid", `\`game.${name}\` must be a function`);
    return name;
  }));
}

export function answer(game: Game, question: unknown): unknown {
  const [role, name, cue] = question as [keyof Game, string, StepCue];
  const result: unknown = game[role]?.[name](cue);
  const refuse = (rule: string): never => {
    throw new DramaError("invalid", `\`game.${name}\` must return ${rule}, not ${String(result)}`);
  };
  switch (role) {
    case "steps":
      return ["running", "done", "failed"].includes(result as string) ? [result, String(cue.memory)] : refuse('"running", "done" or "failed"');
    case "factors":
      return typeof result === "number" ? result : refuse("a number");
    case "values": {
      const isPoint = Array.isArray(result) && result.length === 3 && result.every((it) => typeof it === "number");
      const isValue = isPoint || result === null || ["number", "boolean", "string", "undefined"].includes(typeof result);
      return isValue ? result : refuse("a number, a boolean, a text, a point or null");
    }
  }
}
