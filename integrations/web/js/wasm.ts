// Loads the WebAssembly, and makes calls to it. `src/abi.rs` is the other side.
import { DramaError } from "./errors.js";

interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;
  call(jsonLength: number): number;
  output(): number;
  output_length(): number;
}

/** The address of the WebAssembly, its bytes, or the module that they compile to. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** Answers a question that the WebAssembly asks during a call. */
export type Answerer = (question: unknown) => unknown;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const NOTHING = new Uint8Array();

let loading: Promise<void> | undefined;
let wasm: Exports | undefined;
let current: { answer?: Answerer; thrown: unknown[] } | undefined;
/** The memory cannot be trusted after a trap. */
let trap: unknown;

/**
 * Loads the WebAssembly, once. Wait for it before anything else. By default it is the file beside this module, which
 * works in node, in a browser and with most bundlers.
 */
export function init(source: WasmSource = new URL("./drama_princess.wasm", import.meta.url)): Promise<void> {
  loading ??= instantiate(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function instantiate(source: WasmSource): Promise<void> {
  const code = typeof source === "string" || source instanceof URL ? await download(source) : source;
  const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
  wasm = (await WebAssembly.instantiate(module, { game: { callback } })).exports as unknown as Exports;
}

async function download(address: string | URL): Promise<BufferSource> {
  // Node cannot fetch a file. An `import` here would upset a browser's bundler.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(address).startsWith("file:")) return files.readFile(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new DramaError("io", `cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}

// An address is unsigned, and the memory's buffer is another one after it has grown.
function write(wasm: Exports, pieces: readonly Uint8Array[]): void {
  let at = wasm.input(pieces.reduce((sum, { length }) => sum + length, 0)) >>> 0;
  for (const piece of pieces) {
    new Uint8Array(wasm.memory.buffer).set(piece, at);
    at += piece.length;
  }
}

function read(wasm: Exports): Uint8Array<ArrayBuffer> {
  return new Uint8Array(wasm.memory.buffer, wasm.output() >>> 0, wasm.output_length() >>> 0).slice();
}

export function parse<T>(bytes: Uint8Array): T {
  return JSON.parse(decoder.decode(bytes)) as T;
}

/** As `JSON.stringify`, which would write NaN as `null`, and a typed array as a table. */
export function stringify(value: unknown): string {
  return JSON.stringify(value ?? null, (key, item: unknown) => {
    if (typeof item === "number" && !Number.isFinite(item)) {
      throw new DramaError("invalid", `${/^\d*$/.test(key) ? "a number" : `\`${key}\``} must be finite, not ${item}`);
    }
    if (typeof item === "bigint") throw new DramaError("invalid", `\`${key}\` must be a number, not a bigint`);
    return item instanceof Float32Array || item instanceof Float64Array ? [...item] : item;
  });
}

/** An exception must not unwind through Rust, so it is thrown when the call is over. */
function callback(): void {
  if (!wasm || !current) return;
  const { answer, thrown } = current;
  let json = "null";
  try {
    json = stringify(answer?.(parse(read(wasm))));
  } catch (error) {
    thrown.push(error);
  }
  write(wasm, [encoder.encode(json)]);
}

export function isInCall(): boolean {
  return current !== undefined;
}

export function call(request: readonly unknown[], attached: readonly Uint8Array[] = [NOTHING], answer?: Answerer): Uint8Array<ArrayBuffer> {
  if (!wasm) throw new DramaError("not_now", "the WebAssembly is not loaded: `await init()` first");
  if (trap) throw new Error("the WebAssembly has stopped, after an earlier error", { cause: trap });
  if (current) throw new DramaError("not_now", "a callback can send Commands, and make no other call");
  const [json, thrown] = [encoder.encode(stringify(request)), [] as unknown[]];
  let isDone;
  try {
    current = { answer, thrown };
    write(wasm, [json, ...attached]);
    isDone = wasm.call(json.length);
  } catch (error) {
    trap = error;
    throw error;
  } finally {
    current = undefined;
  }
  if (thrown.length > 0) throw thrown[0];
  if (isDone) return read(wasm);
  const { kind, message, problems } = parse<DramaError>(read(wasm));
  throw new DramaError(kind, message, problems);
}

/** Frees what a Library or a Stage holds, once it is collected. */
export const handles = new FinalizationRegistry<number>((handle) => trap || call(["free", handle]));
