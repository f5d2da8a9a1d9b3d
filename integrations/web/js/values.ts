/** A point or a direction, in metres. Y is up. */
export type Point = readonly [x: number, y: number, z: number];

/** What a variable, a trait or an expression can hold. */
export type Value = number | boolean | string | Point;

/** An object's name, or a point. */
export type Target = string | Point;

/** What every Command can have. */
export interface Sent {
  /** A whole number. The Events that answer the Command repeat it. */
  id?: number | null;
}

/** What every Event has. */
export interface Stamped {
  /** The time at the end of its tick, in seconds, without skipped time. */
  t: number;
  /** That of the Command which it answers. */
  id?: number;
}
