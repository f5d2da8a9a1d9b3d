// A world's files with the visitor's edits, which are kept in the browser and can travel in a link.
import { Library } from "drama-princess";
import { deflateSync, inflateSync, strFromU8, strToU8, zipSync } from "fflate";
import { fromBase64, recall, remember, toBase64 } from "./browser.js";
import type { World } from "./worlds.js";

/** A short link could otherwise unpack to fill the memory. */
const MOST_SHARED_BYTES = 4 << 20;
/** Folders and a name, none of them hidden, and none that leads out of the world's folder. */
const PATH = /^([\p{L}\p{N}_][\p{L}\p{N}_. -]*\/)*[\p{L}\p{N}_][\p{L}\p{N}_. -]*\.(toml|obj|mtl)$/u;

export const isPath = (path: string): boolean => path.length < 200 && PATH.test(path);

function readEdits(json: string): Map<string, string> {
  const edits = new Map<string, string>(JSON.parse(json));
  for (const [path, text] of edits) if (!isPath(path) || typeof text !== "string") throw new Error("this is not a world's file");
  return edits;
}

export class Workspace {
  /** What went wrong with the link or the stored edits, if anything did. */
  trouble: string | null = null;
  #edits = new Map<string, string>();
  readonly #key: string;
  readonly #shipped: Map<string, string>;

  /** `shared` comes from a link. Its edits are stored apart, so that they never replace the visitor's own. */
  constructor(readonly world: World, shared: string | null) {
    this.#shipped = new Map(Object.entries(world.files));
    this.#key = `edits/${world.name}${shared === null ? "" : `/${shared}`}`;
    const unpack = (link: string) => strFromU8(inflateSync(fromBase64(link), { out: new Uint8Array(MOST_SHARED_BYTES) }));
    try {
      this.#edits = readEdits(recall(this.#key) || (shared === null ? "[]" : unpack(shared)));
    } catch {
      this.trouble = `${shared === null ? "The stored edits are" : "The link is cut short or"} damaged, so this is the world without edits.`;
    }
  }

  get shipped(): ReadonlyMap<string, string> {
    return this.#shipped;
  }

  get files(): ReadonlyMap<string, string> {
    return new Map([...this.#shipped, ...this.#edits]);
  }

  get edited(): string[] {
    return [...this.#edits.keys()];
  }

  /** Each of these returns false if the browser cannot store the edits. */
  write(path: string, text: string): boolean {
    if (text === this.#shipped.get(path)) return this.revert(path);
    this.#edits.set(path, text);
    return this.#store();
  }

  /** A new file is removed. */
  revert(...paths: string[]): boolean {
    for (const path of paths) this.#edits.delete(path);
    return this.#store();
  }

  #store(): boolean {
    // With none stored, a link opens with its own edits again.
    return remember(this.#key, this.#edits.size > 0 ? JSON.stringify([...this.#edits]) : "");
  }

  /** It throws if the files have mistakes. */
  compile(files = this.files): Library {
    const { bake } = this.world;
    return Library.fromFiles(bake ? [...files, [bake.path, fromBase64(bake.base64)] as const] : files);
  }

  link(): string {
    const json = strToU8(JSON.stringify([...this.#edits]));
    if (json.length > MOST_SHARED_BYTES) throw new Error("these edits are too large for a link. Download them instead.");
    const address = new URL(`?world=${this.world.name}`, location.href);
    if (this.#edits.size > 0) address.hash = `edits=${toBase64(deflateSync(json, { level: 9 }))}`;
    return address.href;
  }

  /** The world's folder, which the `drama` command can run. */
  zip(): Uint8Array {
    return zipSync(Object.fromEntries([...this.files].map(([path, text]) => [`${this.world.name}/${path}`, strToU8(text)])));
  }
}
