// The page's header: worlds, time, cut-scenes and saves.
import { button, element } from "report/words.js";
import { parse } from "smol-toml";
import { byId, capitalised, download, fromBase64, messageOf, recall, remember, spoken, toBase64 } from "../browser.js";
import type { LiveFiles } from "../live-files.js";
import type { Player } from "../player.js";
import { WORLDS, type World } from "../worlds.js";
import { notify } from "./notices.js";

const SPEEDS = [1, 4, 16];
/** What a world with no day skips. */
const SKIP_MINUTES = 10;

export function listWorlds(current: string | undefined): void {
  byId("worlds").append(...WORLDS.map(({ name, title, about }) =>
    Object.assign(element("a", "", element("b", "", title), element("span", "dim", about)), { href: `?world=${name}`, ariaCurrent: String(name === current) })));
}

/** The roles of a cut-scene that it does not cast itself. */
function openRoles(cutscene: string, files: ReadonlyMap<string, string>): string[] {
  type File = { cutscene?: Record<string, { tracks?: object; cast?: object }> };
  const texts = [...files].filter(([path, text]) => path.endsWith(".toml") && text.includes("cutscene"));
  const tables = texts.map(([, text]) => (parse(text) as File).cutscene?.[cutscene]);
  const cast = tables.flatMap((table) => Object.keys(table?.cast ?? {}));
  return tables.flatMap((table) => Object.keys(table?.tracks ?? {})).filter((role) => !cast.includes(role));
}

function mountCutscenes(live: LiveFiles, player: Player): void {
  const { story } = live;
  const play = (cutscene: string) => {
    const lead = player.avatar ?? player.usualAvatar ?? player.selected;
    const role = openRoles(cutscene, live.running).find((name) => !story.has(name));
    story.apply({ cmd: "play_cutscene", cutscene, cast: role && lead ? { [role]: lead } : {} });
  };
  const list = () => {
    const { cutscenes } = story.stage.library.contents;
    byId("show-cutscenes").hidden = cutscenes.length === 0;
    byId("cutscenes").replaceChildren(...cutscenes.map((name) => button("", () => play(name), capitalised(spoken(name)))));
  };
  story.reloaded.listen(list);
  list();
}

function mountSaves({ story }: LiveFiles, world: World): void {
  const [key, chooser] = [`save/${world.name}`, byId<HTMLInputElement>("save-file")];
  const load = async (read: () => Uint8Array | Promise<Uint8Array>) => {
    try {
      notify(["Loaded.", ...story.load(await read()).slice(0, 3).map((loss) => `${loss}.`)].join(" "));
    } catch (error) {
      notify(`${messageOf(error)}.`);
    }
  };
  byId("save").addEventListener("click", () => notify(remember(key, toBase64(story.stage.save())) ? "Saved in this browser." : "This browser cannot store the save. Download it instead."));
  byId("load").addEventListener("click", () => {
    const save = recall(key);
    if (save === null) notify("There is no save of this world yet.");
    else void load(() => fromBase64(save));
  });
  byId("download-save").addEventListener("click", () => download(`${world.name}.save`, story.stage.save()));
  byId("open-save").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) void load(async () => new Uint8Array(await file.arrayBuffer()));
    chooser.value = "";
  });
  byId("restart").addEventListener("click", () => story.restart());
}

function mountTime({ story }: LiveFiles, world: World): void {
  const [pause, speed, skip] = [byId("pause"), byId("speed"), byId("skip")];
  pause.addEventListener("click", () => {
    story.isPaused = !story.isPaused;
    pause.ariaPressed = String(story.isPaused);
  });
  speed.addEventListener("click", () => {
    story.speed = SPEEDS[(SPEEDS.indexOf(story.speed) + 1) % SPEEDS.length];
    speed.textContent = `${story.speed}×`;
  });
  const day = () => story.stage.library.contents.clocks.find(({ name }) => name === (world.looks.clock?.name ?? "day"));
  const label = () => (skip.textContent = day() ? "+1 hour" : `+${SKIP_MINUTES} min`);
  skip.addEventListener("click", () => {
    const clock = day();
    story.skip(clock ? clock.period / clock.hours : 60 * SKIP_MINUTES);
  });
  story.reloaded.listen(label);
  label();
}

export function mountToolbar(live: LiveFiles, player: Player, world: World): void {
  mountTime(live, world);
  mountCutscenes(live, player);
  mountSaves(live, world);
  for (const menu of [byId("cutscenes"), byId("more")]) menu.addEventListener("click", () => menu.hidePopover());
}
