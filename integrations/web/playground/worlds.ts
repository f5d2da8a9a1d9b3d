// The shipped worlds, as `scripts/site.js` packs them.
import type { Looks } from "./looks.js";

export interface Listing {
  name: string;
  title: string;
  about: string;
  file?: string;
  watch?: string;
}

export interface World extends Listing {
  files: Record<string, string>;
  bake: { path: string; base64: string } | null;
  looks: Looks;
  seed: number;
  /** A save in Base64, with which the visit begins. */
  opening?: string;
}

declare const SHIPPED_WORLDS: Listing[];
export const WORLDS = SHIPPED_WORLDS;

export async function fetchWorld(name: string | null): Promise<World> {
  const listing = WORLDS.find((it) => it.name === (name ?? WORLDS[0].name));
  if (!listing) throw new Error(`There is no world named “${name}”.`);
  const response = await fetch(`worlds/${listing.name}.json`);
  if (!response.ok) throw new Error(`The world could not be loaded: status ${response.status}.`);
  return { ...listing, ...(await response.json()) };
}
