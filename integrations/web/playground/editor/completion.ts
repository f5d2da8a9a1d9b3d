// Completes keys from the world format's schema, and names from the running world.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { type Contents, Library, type Stage } from "drama-princess";
import { entry } from "../looks.js";
import { placeAfter } from "./place.js";

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  dependencies?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

type Names = Exclude<keyof Contents, "clocks" | "rate" | "levelFile">;

/** The keys whose value is a name of the world's. */
const NAMES: Record<string, Names> = {
  ...{ do: "behaviours", behaviour: "behaviours", kind: "kinds", like: "kinds", spawn: "kinds", play: "clips", shock: "shocks" },
  ...{ deed: "deeds", speak: "speeches", speech: "speeches", cutscene: "cutscenes", play_cutscene: "cutscenes" },
};
/** The keys whose value is prose, in which nothing is completed. */
const PROSE = ["say", "narrate", "text", "tell", "doer_tells", "label", "about", "name"];

export function completer(stage: () => Stage): (context: CompletionContext) => CompletionResult | null {
  const root: Schema = Library.schema();

  /** All that can stand at one place: each alternative, and a list's items. */
  function forms(schema: Schema | boolean | undefined): Schema[] {
    if (typeof schema !== "object") return [];
    if (schema.$ref) return forms(root.definitions?.[schema.$ref.split("/")[2]]);
    return [schema, ...[schema.items, ...(schema.anyOf ?? [])].flatMap(forms)];
  }

  function within(schema: Schema, key: string): Schema[] {
    const ofVerbs = Object.values(schema.dependencies ?? {}).map((verb) => entry(verb.properties, key));
    return [entry(schema.properties, key) ?? schema.additionalProperties, ...ofVerbs].flatMap(forms);
  }

  function names(key: string | undefined): Completion[] {
    const list = entry(NAMES, key ?? "");
    return list ? stage().library.contents[list].map((label) => ({ label, type: "constant" })) : [];
  }

  function expressionWords(): Completion[] {
    const functions = (root.definitions?.function.anyOf ?? []).map(({ const: form = "", description }) =>
      ({ label: form.split("(")[0], detail: form.slice(form.split("(")[0].length), info: description, type: "function" }));
    const own = [...["self", "object", "true", "false"], ...stage().objects.map(({ name }) => name), ...Object.keys(stage().worldVars()).map((name) => `world.${name}`)];
    return [...functions, ...own.map((label) => ({ label, type: "variable" })), ...names("kind")];
  }

  function options(before: string): Completion[] {
    const { keys, is } = placeAfter(before);
    const here = keys.reduce((schemas, key) => schemas.flatMap((schema) => within(schema, key)), [root]);
    const words = here.flatMap((schema) => schema.enum ?? []);
    switch (is) {
      case "comment":
        return [];
      case "key": {
        const known = here.flatMap(({ properties = {} }) => Object.entries(properties));
        return [...known.map(([label, { description }]) => ({ label, info: description, type: "property" })), ...(keys.length === 1 ? names(keys[0]) : [])];
      }
      case "value": {
        const truths = here.some(({ type }) => type?.includes("boolean")) ? [true, false] : [];
        return [...truths, ...words, ...names(keys.at(-1)).map(({ label }) => label)].map((it) => ({ label: JSON.stringify(it), type: "constant" }));
      }
      case "text": {
        const own = [...words.map((it) => ({ label: String(it), type: "constant" })), ...names(keys.at(-1))];
        return own.length > 0 || PROSE.includes(keys.at(-1) ?? "") ? own : expressionWords();
      }
    }
  }

  return (context) => {
    const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
    if (!word && !context.explicit) return null;
    return { from: word?.from ?? context.pos, options: options(context.state.sliceDoc(0, context.pos)), validFor: /^[\p{L}\p{N}_]*$/u };
  };
}
