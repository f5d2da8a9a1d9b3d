// The tab in which the world's files are edited.
import { setDiagnostics } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Problem } from "drama-princess";
import { button, counted, element, setOptions } from "report/words.js";
import { byId, download, messageOf } from "../browser.js";
import { notify } from "../hud/notices.js";
import type { LiveFiles } from "../live-files.js";
import type { Story } from "../story.js";
import { type Workspace, isPath } from "../workspace.js";
import { completer } from "./completion.js";
import { diagnosticOf, stateFor, wordsOf } from "./text.js";

/** The files are applied once the visitor has stopped typing for this many milliseconds. */
const PAUSE = 600;

export function mountEditor(workspace: Workspace, live: LiveFiles, story: Story): void {
  const [list, status, complete] = [byId<HTMLSelectElement>("file"), byId("status"), completer(() => story.stage)];
  const view = new EditorView({ parent: byId("text") });
  /** The other files keep their cursor and their undo history. */
  const states = new Map<string, EditorState>();
  let [path, timer, isStored] = ["", 0, true];

  function open(wanted: string | undefined): void {
    const { files } = workspace;
    if (files.has(path)) states.set(path, view.state);
    path = wanted !== undefined && files.has(wanted) ? wanted : [...files.keys()][0];
    const [text, kept] = [files.get(path) ?? "", states.get(path)];
    view.setState(kept?.doc.toString() === text ? kept : stateFor(path, text, complete, edit));
    show();
  }

  function edit(text: string): void {
    isStored = workspace.write(path, text);
    status.className = "waiting";
    status.textContent = "Editing…";
    clearTimeout(timer);
    timer = window.setTimeout(apply, PAUSE);
  }

  function apply(): void {
    live.apply();
    show();
  }

  function goTo(problem: Problem): void {
    open(problem.file);
    view.dispatch({ selection: { anchor: diagnosticOf(problem, view.state.doc, "error").from }, scrollIntoView: true });
    view.focus();
  }

  function show(): void {
    const [{ edited, files }, { mistakes, warnings, losses }] = [workspace, live];
    setOptions(list, [...files.keys()].sort().map((it) => [it, edited.includes(it) ? `${it} •` : it]));
    list.value = path;
    byId<HTMLButtonElement>("revert").disabled = !edited.includes(path);
    byId<HTMLButtonElement>("reset").disabled = edited.length === 0;

    const [problems, severity] = mistakes.length > 0 ? [mistakes, "error" as const] : [warnings, "warning" as const];
    view.dispatch(setDiagnostics(view.state, problems.filter(({ file }) => file === path).map((it) => diagnosticOf(it, view.state.doc, severity))));
    const row = (it: Problem) => button(severity, () => goTo(it), element("b", "", it.line === null ? it.file : `${it.file}:${it.line}`), " ", wordsOf(it));
    byId("problems").replaceChildren(...problems.map(row), ...losses.map((loss) => element("p", "dim", loss)));

    const good = edited.length > 0 ? "Your edits are live in the running story." : "Change anything. The running story takes it up as you type.";
    const bad = `${counted(mistakes.length, "mistake")}. The story goes on with the last good files.`;
    status.className = mistakes.length > 0 ? "bad" : edited.length > 0 ? "good" : "";
    status.textContent = (mistakes.length > 0 ? bad : good) + (isStored ? "" : " This browser cannot store them: download them to keep them.");
  }

  function revert(...paths: string[]): void {
    isStored = workspace.revert(...paths);
    live.apply();
    open(workspace.files.has(path) ? path : workspace.world.file);
  }

  function create(): void {
    const name = prompt("The new file's name", "mine.toml")?.trim();
    if (!name) return;
    const wanted = isPath(name) ? name : `${name}.toml`;
    if (!isPath(wanted)) return notify("A file's name has letters, digits and _, with / between folders.");
    if (!workspace.files.has(wanted)) isStored = workspace.write(wanted, "");
    open(wanted);
    view.focus();
  }

  async function share(): Promise<void> {
    const field = byId<HTMLInputElement>("link");
    try {
      field.value = workspace.link();
    } catch (error) {
      return notify(messageOf(error));
    }
    byId("sharing").showPopover();
    field.select();
    // Only a secure page has a clipboard, and the visitor may refuse it.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    byId("copied").textContent = isCopied ? "The link is copied. It holds your edits." : "Copy this link. It holds your edits.";
  }

  list.addEventListener("change", () => open(list.value));
  byId("create").addEventListener("click", create);
  byId("revert").addEventListener("click", () => confirm(`Undo all your edits to ${path}?`) && revert(path));
  byId("reset").addEventListener("click", () => confirm("Undo all your edits to this world?") && revert(...workspace.edited));
  byId("download").addEventListener("click", () => download(`${workspace.world.name}.zip`, workspace.zip()));
  byId("share").addEventListener("click", share);
  open(live.mistakes.at(0)?.file ?? workspace.edited.at(0) ?? workspace.world.file);
}
