import { DramaError, type Problem } from "./errors.js";
import { call, handles, parse } from "./wasm.js";

/** Each file's path, with `/` between folders, and what it holds. */
export type Files = Readonly<Record<string, string | Uint8Array>> | Iterable<readonly [string, string | Uint8Array]>;

/** The names that a world defines. */
export interface Contents {
  kinds: string[];
  behaviours: string[];
  shocks: string[];
  deeds: string[];
  speeches: string[];
  cutscenes: string[];
  clips: string[];
  /** A clock's `period` is in seconds, and it counts so many `hours` in that time. */
  clocks: { name: string; period: number; hours: number }[];
  /** The ticks a second that the scene is made for. */
  rate: number | null;
  /** The path of the scene's level. */
  levelFile: string | null;
}

/** A world that has been checked and compiled. Any number of Stages can use it. */
export class Library {
  /** @internal */
  readonly handle: number;
  readonly contents: Contents;

  private constructor(handle: number) {
    this.handle = handle;
    this.contents = parse(call(["library", handle, "contents"]));
    handles.register(this, handle);
  }

  /** Compiles a world from one text. It throws a `DramaError` that lists every mistake. */
  static fromText(text: string): Library {
    if (typeof text !== "string") throw new DramaError("invalid", "the text must be a string");
    return Library.fromFiles({ "world.toml": text });
  }

  /**
   * Compiles the `.toml` files among these, as if they were a folder. The scene's level must be among them too, and
   * its bake may be. It throws a `DramaError` that lists every mistake.
   */
  static fromFiles(files: Files): Library {
    if (typeof files !== "object" || files === null) throw new DramaError("invalid", "the files must be a table of paths and their contents");
    const entries = Symbol.iterator in files ? [...files] : Object.entries(files);
    const bytes = entries.map(([name, it]) => (typeof it === "string" ? new TextEncoder().encode(it) : checkedBytes(it, name)));
    return new Library(parse(call(["compile", entries.map(([name], index) => [name, bytes[index].length])], bytes)));
  }

  /** The JSON Schema (draft 7) of a world's files, for an editor. */
  static schema(): object {
    return parse(call(["schema"]));
  }

  /** What is allowed, but probably a mistake. */
  warnings(): Problem[] {
    return parse(call(["library", this.handle, "warnings"]));
  }

  /** Bakes the level. Put the result among the files, as the level's path plus `.nav`, and a Stage opens sooner. */
  bake(): Uint8Array<ArrayBuffer> {
    return call(["library", this.handle, "bake"]);
  }

  /** Frees its memory now, not when it is collected. Its Stages go on. */
  free(): void {
    call(["free", this.handle]);
  }
}

/** @internal */
export function checkedBytes(bytes: unknown, what: string): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new DramaError("invalid", `${what} must be a Uint8Array`);
}

/** @internal */
export function handleOf(library: unknown): number {
  if (library instanceof Library) return library.handle;
  throw new DramaError("invalid", "this is not a Library: make one with `Library.fromText` or `Library.fromFiles`");
}
