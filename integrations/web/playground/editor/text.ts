// CodeMirror, set up for a world's files.
import { type CompletionSource, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "drama-princess";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#9a91ac", fontStyle: "italic" },
  { tag: tags.string, color: "#b5e08f" },
  { tag: tags.number, color: "#ffb08a" },
  { tag: tags.atom, color: "#ffd166" },
  { tag: tags.propertyName, color: "#9ccbff" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%", background: "var(--night)" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", lineHeight: "1.55" },
  ".cm-gutters": { background: "var(--night)", border: "0", color: "#857c98" },
  ".cm-activeLine": { background: "#ffffff0a" },
  ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line)", whiteSpace: "pre-line" },
}, { dark: true });

export function stateFor(path: string, doc: string, complete: CompletionSource, onEdit: (text: string) => void): EditorState {
  const language = [StreamLanguage.define(toml), syntaxHighlighting(COLOURS), bracketMatching(), closeBrackets(), autocompletion({ override: [complete] })];
  return EditorState.create({
    doc,
    extensions: [
      [THEME, lineNumbers(), lintGutter(), highlightActiveLine(), history(), EditorView.lineWrapping],
      path.endsWith(".toml") ? language : [],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
    ],
  });
}

export function wordsOf({ message, suggestion }: Problem): string {
  return suggestion === null ? message : `${message}; did you mean \`${suggestion}\`?`;
}

export function diagnosticOf(problem: Problem, doc: Text, severity: Diagnostic["severity"]): Diagnostic {
  const line = doc.line(Math.min(problem.line ?? 1, doc.lines));
  // A column counts characters, and CodeMirror counts UTF-16 units.
  const from = line.from + [...line.text].slice(0, (problem.column ?? 1) - 1).join("").length;
  return { from, to: Math.min(line.to, from + problem.text.length), severity, message: wordsOf(problem) };
}
