// How a world is drawn and played. These are the Bevy demo's looks files, and docs/demo.md describes them.
import type { ObjectState, Point } from "drama-princess";

export interface Part {
  shape: "ball" | "lump" | "block" | "drum" | "cone" | "hoop" | "tree" | "fir" | "flower" | "tuft";
  size: number | Point;
  colour: string;
  at?: Point;
  turn?: Point;
  copies?: {
    row?: { count: number; step: Point };
    ring?: { count: number; radius: number };
    scatter?: { count: number; radius: [number, number] };
  };
}

export interface PersonLook {
  skin?: string;
  top?: string;
  hair?: string;
  hair_colour?: string;
}

export interface Look {
  scale?: number;
  person?: PersonLook;
  parts?: Part[];
  head?: { at: Point; eye: Point; parts: Part[] };
  legs?: { at: Point; parts: Part[] }[];
  seat?: { height: number; behind: number; clips: string[] };
  spin?: { when: string; rate: number; at?: Point; turn?: Point; parts: Part[] };
}

export interface Looks {
  keys?: { avatar?: string };
  camera?: { at?: Point; distance?: number; pitch?: number };
  clock?: { name?: string; skip_on?: string };
  traits?: { purse?: string[] };
  menu?: { first?: string[]; hide?: string[] };
  quest?: { var: string; hints: Record<string, { text: string; at?: string }> };
  buildings?: { walls?: string[]; windows?: string };
  ground?: { colour?: string; fence?: string; walls?: string; parts?: Part[] };
  clips?: Record<string, string>;
  kind?: Record<string, Look>;
  name?: Record<string, Look>;
  fallback: { actor: Look; prop: Look };
}

/** A world may name something `constructor`. */
export function entry<T>(table: Record<string, T> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** By the object's name, its kind, or a kind that it is `like`. */
export function lookOf(looks: Looks, { name, kind, kinds, isActor, radius, scale }: ObjectState): [look: Look, scale: number] {
  const own = entry(looks.name, name) ?? [kind, ...kinds].map((it) => entry(looks.kind, it)).find(Boolean);
  return own ? [own, (own.scale ?? 1) * scale] : [looks.fallback[isActor ? "actor" : "prop"], Math.max(0.03, radius)];
}
