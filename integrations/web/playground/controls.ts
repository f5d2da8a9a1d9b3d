// The keyboard, the pointer and the touch stick.
import { Vector2 } from "three";
import { byId } from "./browser.js";
import type { Strip } from "./hud/strip.js";
import type { Tags } from "./hud/tags.js";
import type { Player } from "./player.js";
import type { Picture } from "./scene/picture.js";
import type { Story } from "./story.js";

/** By their place on the keyboard, whatever its layout. */
const WAYS = new Map(Object.entries({ KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0], ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] }));
/** A press that moves further than this, in pixels, is a drag. */
const CLICK_SLACK = 8;

/** Keys belong to the story unless a field or a menu has them. */
function isForStory({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isInField = target instanceof Element && target.closest("input, select, #edit") !== null;
  return !(ctrlKey || metaKey || altKey || isInField || document.querySelector(":popover-open"));
}

export function listenToShortcuts(story: Story, player: Player, strip: Strip): void {
  const press = (id: string) => () => byId(id).click();
  const shortcuts = new Map<string, (event: KeyboardEvent) => void>(Object.entries({
    ...{ p: press("pause"), f: press("speed"), t: press("skip"), r: press("roofs"), "?": press("show-keys") },
    n: ({ shiftKey }: KeyboardEvent) => player.selectNext(shiftKey ? -1 : 1),
    b: () => player.toggleAvatar(),
    g: () => player.followHint(),
    x: () => story.stage.performances().forEach(({ performance }) => story.send({ cmd: "skip_cutscene", performance })),
    escape: () => player.avatar !== null && player.become(null),
  }));
  addEventListener("keydown", (event) => {
    if (!isForStory(event) || event.repeat) return;
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (digit) strip.pick(Number(digit) - 1);
    else shortcuts.get(event.key.toLowerCase())?.(event);
  });
  byId("go").addEventListener("click", () => player.followHint());
  byId("leave").addEventListener("click", () => player.become(null));
}

/** Moves the avatar and the camera. */
export class Steering {
  readonly #held = new Set<string>();
  readonly #stick = new Vector2();
  #isShiftHeld = false;

  constructor(private readonly story: Story, private readonly player: Player, private readonly picture: Picture, tags: Tags) {
    addEventListener("keydown", (event) => {
      this.#isShiftHeld = event.shiftKey;
      // The panels scroll with the arrows.
      const isScrolling = event.code.startsWith("Arrow") && byId("side").contains(document.activeElement);
      if (!isForStory(event) || isScrolling) return;
      this.#held.add(event.code);
      if (WAYS.has(event.code)) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      this.#isShiftHeld = event.shiftKey;
      this.#held.delete(event.code);
    });
    addEventListener("blur", () => this.#held.clear());
    this.#listenToPointer(tags);
    this.#listenToStick();
    byId("roofs").addEventListener("click", () => (byId("roofs").ariaPressed = String((picture.opensAll = !picture.opensAll))));
  }

  #listenToPointer(tags: Tags): void {
    const [canvas, pointOf] = [byId("picture"), (event: MouseEvent) => new Vector2(event.offsetX, event.offsetY)];
    let pressed: Vector2 | undefined;
    canvas.addEventListener("pointerdown", (event) => {
      pressed = event.isPrimary && event.button === 0 ? pointOf(event) : undefined;
      canvas.focus({ preventScroll: true });
    });
    canvas.addEventListener("pointermove", (event) => {
      tags.pointer = event.pointerType === "mouse" ? pointOf(event) : undefined;
      if (pressed && pressed.distanceTo(pointOf(event)) > CLICK_SLACK) pressed = undefined;
    });
    canvas.addEventListener("pointerleave", () => (tags.pointer = undefined));
    canvas.addEventListener("pointerup", (event) => pressed && this.#click(pressed, event.shiftKey));
  }

  #click(point: Vector2, isRunning: boolean): void {
    const { picture, player } = this;
    const [figure, ground] = [picture.figureAt(point), picture.groundAt(point)];
    if (figure?.identity.isActor) player.select(figure.identity.name);
    if (player.avatar !== null) picture.camera.isFollowing = true;
    if (figure && (figure.identity.isActor || player.avatar !== null)) return player.walkTo(figure.identity.name, isRunning);
    if (!ground || ground.distanceTo(picture.camera.centre) > 3 * picture.camera.distance) return;
    picture.ripple(ground);
    if (player.avatar === null) this.story.send({ cmd: "encourage_at", at: ground.toArray() });
    else player.walkTo(this.story.stage.groundNear(ground.toArray(), 3, this.story.stage.actor(player.avatar).radius) ?? ground.toArray(), isRunning);
  }

  #listenToStick(): void {
    const stick = byId("stick");
    const push = (way: Vector2) => {
      this.#stick.copy(way.clampLength(0, 1));
      stick.style.setProperty("--push", `${60 * way.x}% ${60 * way.y}%`);
    };
    const follow = (event: PointerEvent) => push(new Vector2(event.offsetX, event.offsetY).divideScalar(stick.clientWidth / 2).subScalar(1));
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", (event) => stick.hasPointerCapture(event.pointerId) && follow(event));
    stick.addEventListener("lostpointercapture", () => push(new Vector2()));
  }

  update(dt: number): void {
    const { player, picture: { camera } } = this;
    const axis = (less: string, more: string) => Number(this.#held.has(more)) - Number(this.#held.has(less));
    camera.turn(1.6 * dt * axis("KeyQ", "KeyE"));
    camera.dolly(3 ** (dt * axis("Equal", "Minus")));
    const way = [...this.#held].reduce((sum, code) => sum.add(new Vector2(...(WAYS.get(code) ?? []))), this.#stick.clone()).clampLength(0, 1);
    const isPushed = way.length() > 0.15;
    player.steer(isPushed ? camera.onGround(way).toArray() : null, this.#isShiftHeld || this.#stick.length() > 0.95);
    if (isPushed && player.avatar === null) camera.pan(way, dt);
    else if (isPushed) camera.isFollowing = true;
  }
}
