import type { Source } from "./messages.js";
import type { Value } from "./values.js";

/** One decision: everything that an actor weighed. */
export interface Explanation {
  actor: string;
  /** When it was made, in seconds of story. */
  time: number;
  occasion: string;
  candidates: Candidate[];
  /** The chance that nothing wins. */
  nothing: number;
}

/** One thing that an actor could do. */
export interface Candidate {
  behaviour: string;
  object: string | null;
  source: Source;
  shock: string | null;
  layer: string | null;
  urgency: number;
  /** Their product is its weight. */
  factors: { name: string; value: number }[];
  motives: { kind: string; weight: number; hours: string | null; urgent: boolean }[];
  /** From 0 to 1. */
  chance: number;
  chosen: boolean;
  /** Why it could not win, if it could not. */
  dropped: { filter: string; cause: string; expression: string | null; values: Record<string, Value | null> } | null;
}

/** Why an actor feels as it does for an object. */
export interface Opinion {
  actor: string;
  toward: string;
  /** From -1 to 1. */
  affection: number;
  /** As the files have it. */
  start: number;
  influences: Influence[];
}

/** One kind of act or deed that has moved an Affection. */
export interface Influence {
  kind: string;
  name: string | null;
  text: string | null;
  told_by: string | null;
  change: number;
  times: number;
  seconds_ago: number;
}
