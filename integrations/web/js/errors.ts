import type { ErrorKind } from "./messages.js";

/** A mistake in a world's files, or a warning about them. */
export interface Problem {
  file: string;
  /** From 1. A problem with a whole file has none. */
  line: number | null;
  /** The character in that line, from 1. */
  column: number | null;
  /** The offending text, or the start of it. */
  text: string;
  message: string;
  /** What was probably meant. */
  suggestion: string | null;
}

/** Why a call was refused. Nothing has changed. */
export class DramaError extends Error {
  override readonly name = "DramaError";
  /** It is `world` if the world's files have mistakes. */
  readonly kind: ErrorKind | "world";
  /** Each of those mistakes. */
  readonly problems: readonly Problem[];

  constructor(kind: ErrorKind | "world", message: string, problems: readonly Problem[] = []) {
    super(message);
    this.kind = kind;
    this.problems = problems;
  }
}
