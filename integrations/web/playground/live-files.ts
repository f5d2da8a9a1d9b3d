// Puts the edited files into the story, if they have no mistakes.
import { DramaError, type Library, type Problem } from "drama-princess";
import { fromBase64 } from "./browser.js";
import { Story } from "./story.js";
import type { Workspace } from "./workspace.js";

export class LiveFiles {
  readonly story: Story;
  /** The files that the story runs on. */
  running: ReadonlyMap<string, string>;
  mistakes: readonly Problem[] = [];
  /** What the last edit dropped from the story. */
  losses: string[] = [];
  #warnings?: Problem[];

  /** If the edits have mistakes, the story begins on the shipped files. */
  constructor(private readonly workspace: Workspace) {
    const { seed, opening } = workspace.world;
    const open = (library: Library) => new Story(library, seed, opening === undefined ? undefined : fromBase64(opening));
    this.running = workspace.shipped;
    this.story = this.#attempt(open) ?? open(workspace.compile(workspace.shipped));
  }

  get warnings(): Problem[] {
    return (this.#warnings ??= this.story.stage.library.warnings());
  }

  apply(): void {
    this.losses = this.#attempt((library) => this.story.reload(library)) ?? [];
  }

  #attempt<T>(use: (library: Library) => T): T | undefined {
    const before = this.running;
    try {
      // Those who listen for the reload read the new files.
      this.running = this.workspace.files;
      const result = use(this.workspace.compile());
      [this.mistakes, this.#warnings] = [[], undefined];
      return result;
    } catch (error) {
      if (!(error instanceof DramaError)) throw error;
      const whole = { file: "", line: null, column: null, text: "", message: error.message, suggestion: null };
      [this.running, this.mistakes] = [before, error.problems.length > 0 ? error.problems : [whole]];
      return undefined;
    }
  }
}
