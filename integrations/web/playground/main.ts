// Opens the world that the address names, and runs the page.
import { init } from "drama-princess";
import { applyColours } from "report/paint.js";
import { byId, messageOf } from "./browser.js";
import { Steering, listenToShortcuts } from "./controls.js";
import { fadeIn, obey } from "./emitted.js";
import { notify, notifyOf } from "./hud/notices.js";
import { showStatus } from "./hud/status.js";
import { Strip } from "./hud/strip.js";
import { Tags } from "./hud/tags.js";
import { listWorlds, mountToolbar } from "./hud/toolbar.js";
import { LiveFiles } from "./live-files.js";
import { Player } from "./player.js";
import { Picture } from "./scene/picture.js";
import { mountCard } from "./side/card.js";
import { mountPanels } from "./side/panels.js";
import { mountTabs } from "./side/tabs.js";
import { Workspace } from "./workspace.js";
import { type World, fetchWorld } from "./worlds.js";

/** The texts and the panels are brought up to date this often, in seconds. */
const REFRESH = 0.2;
/** After a longer frame, as when the tab was hidden, the story does not catch up. */
const LONGEST_FRAME = 0.5;

/** Returns what draws one frame. Without WebGL, all else still works. */
function mountPicture(live: LiveFiles, player: Player, world: World): (dt: number) => void {
  const canvas = byId<HTMLCanvasElement>("picture");
  if (!canvas.getContext("webgl2", { antialias: true })) {
    byId("trouble").textContent = "This browser has no WebGL 2, so there is no picture. The panels still tell the story.";
    return () => {};
  }
  const picture = new Picture(canvas, live.story, player, world.looks, () => live.running);
  const tags = new Tags(picture, player);
  const steering = new Steering(live.story, player, picture, tags);
  return (dt) => {
    steering.update(dt);
    picture.draw(dt);
    tags.update();
  };
}

function mountSide(workspace: Workspace, live: LiveFiles, player: Player): () => void {
  let editor: Promise<void> | undefined;
  const open = mountTabs((panel) => {
    if (panel !== "edit") return;
    editor ??= import("./editor/editor.js").then(({ mountEditor }) => mountEditor(workspace, live, live.story), (error) => notify(messageOf(error)));
  });
  open(workspace.edited.length > 0 ? "edit" : "why");
  const updates = [mountCard(live.story, player), mountPanels(live.story, player)];
  return () => updates.forEach((update) => update());
}

function run(world: World): void {
  document.title = `${world.title} · Drama Princess`;
  byId("world").textContent = world.title;
  const workspace = new Workspace(world, new URLSearchParams(location.hash.slice(1)).get("edits"));
  const live = new LiveFiles(workspace);
  const { story } = live;
  const player = new Player(story, world.looks);
  if (world.watch) player.select(world.watch);
  if (workspace.trouble) notify(workspace.trouble);

  const strip = new Strip(story, player, world.looks, `${world.about} Click anyone to see why they do what they do.`);
  const [draw, updateSide] = [mountPicture(live, player, world), mountSide(workspace, live, player)];
  mountToolbar(live, player, world);
  listenToShortcuts(story, player, strip);
  story.jumped.listen(fadeIn);
  story.happened.listen((events) => {
    if (events.length === 0) return;
    notifyOf(events, player.avatar);
    obey(events, story, world.looks);
  });

  let [last, sinceRefresh] = [performance.now(), REFRESH];
  requestAnimationFrame(function frame(now) {
    const dt = Math.max(0, Math.min(LONGEST_FRAME, (now - last) / 1000));
    [last, sinceRefresh] = [now, sinceRefresh + dt];
    story.advance(dt);
    draw(dt);
    if (sinceRefresh >= REFRESH) {
      sinceRefresh = 0;
      showStatus(story, player, world.looks);
      strip.update();
      updateSide();
    }
    document.body.ariaBusy = "false";
    requestAnimationFrame(frame);
  });
}

function giveUp(error: unknown): void {
  byId("trouble").textContent = messageOf(error);
  document.body.ariaBusy = "false";
}

applyColours(document.documentElement);
addEventListener("hashchange", () => location.reload());
const opening = fetchWorld(new URLSearchParams(location.search).get("world"));
void opening.then(({ name }) => name, () => undefined).then(listWorlds);
Promise.all([opening, init()]).then(([world]) => run(world)).catch(giveUp);
