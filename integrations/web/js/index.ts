export { DramaError, type Problem } from "./errors.js";
export type * from "./explanations.js";
export type { Cue, Game, Progress, StepCue } from "./game.js";
export { type Contents, type Files, Library } from "./library.js";
export type * from "./messages.js";
export * from "./readings.js";
export { Stage, type StageOptions } from "./stage.js";
export type * from "./values.js";
export { type WasmSource, init } from "./wasm.js";
