// What reading a Stage gives back. Each is a copy, and later ticks do not change it.
import type { Source } from "./messages.js";
import type { Point, Value } from "./values.js";

/** Where each part of an object's pose begins in `Stage.poses()`, and how many numbers a pose has. */
export const Pose = {
  position: 0,
  /** A direction of length 1. */
  facing: 3,
  /** Metres a second. It and the rest are 0 for a prop. */
  velocity: 6,
  /** The head's turn in radians, positive to its left. */
  gazeYaw: 9,
  /** Radians above the horizontal. */
  gazePitch: 10,
  /** 1 while the eyes are closed. */
  blink: 11,
  length: 12,
} as const;

/** An actor or a prop. */
export interface Identity {
  readonly name: string;
  readonly kind: string;
  readonly isActor: boolean;
  readonly radius: number;
  readonly scale: number;
}

export interface Goal {
  /** The behaviour's name, or `go_to`, `follow_input`, or a cut-scene's name. */
  behaviour: string;
  object: string | null;
  source: Source;
  phase: string;
}

/** What an actor is doing: all that animating it needs, beside its pose. */
export interface Activity {
  name: string;
  goal: Goal | null;
  clip: string | null;
  /** What it does beside its main Goal. Their clips go over the main one. */
  layers: { name: string; goal: Goal; clip: string | null }[];
  idlePose: number;
  carried: string | null;
  partner: string | null;
  /** Whose avatar it is. */
  player: number | null;
  /** It waits for the Command `accept` or `decline`. */
  invitation: { from: string | null; behaviour: string } | null;
}

export interface ObjectState extends Identity {
  /** Its kind, and each that this is `like`. */
  kinds: string[];
  position: Point;
  facing: Point;
  carrier: string | null;
  drives: Record<string, number>;
  traits: Record<string, Value>;
  slots: { at: Point; facing: Point | null }[];
  claims: { slot: number; actor: string | null }[];
}

/** A deed that an actor did, saw or was told of. */
export interface Recollection {
  deed: string;
  /** It is the same for all who know of this doing of it. */
  number: number;
  doer: string;
  target: string | null;
  /** Who told of it. */
  from: string | null;
  secondsAgo: number;
  text: string;
}

export interface ActorState extends ObjectState, Omit<Activity, "name"> {
  suspendedGoals: Goal[];
  /** From -1 to 1, for each relationship that it remembers. */
  affections: Record<string, number>;
  recollections: Recollection[];
  /** The corners that are left of its walk. */
  path: Point[];
  /** The movement that it wants, for a game that moves its body. */
  steering: { velocity: Point; facing: Point; destination: Point | null; speed: number };
}

export interface Door {
  name: string;
  /** The corners of the box that it fills when closed. */
  min: Point;
  max: Point;
  isOpen: boolean;
}

/** One playing of a cut-scene. */
export interface Performance {
  performance: number;
  cutscene: string;
  isPaused: boolean;
}

/** The least and the greatest corner, each as x and z. */
export type Rectangle = [min: [x: number, z: number], max: [x: number, z: number]];
