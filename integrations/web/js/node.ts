// What only node can do. Import it as `drama-princess/node`.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A world's own files, and those that a level or its bake can have. */
const WANTED = /\.(toml|obj|mtl|gltf|glb|bin|nav)$/i;

/** Reads a world's folder at any depth, for `Library.fromFiles`. It leaves hidden files out. */
export function readWorld(folder: string): Record<string, Uint8Array> {
  const below = (inner: string): [string, Uint8Array][] =>
    readdirSync(join(folder, inner)).sort().flatMap((name): [string, Uint8Array][] => {
      const path = join(folder, inner, name);
      if (name.startsWith(".")) return [];
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return below(`${inner}${name}/`);
      return WANTED.test(name) ? [[inner + name, readFileSync(path)]] : [];
    });
  return Object.fromEntries(below(""));
}
