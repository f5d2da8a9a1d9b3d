// The 3D picture of a story.
import { Mesh, MeshBasicMaterial, Raycaster, RingGeometry, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import type { Looks } from "../looks.js";
import type { Player } from "../player.js";
import type { Story } from "../story.js";
import { Camera } from "./camera.js";
import { Cast, type Figure } from "./cast.js";
import { discard } from "./clay.js";
import { Daylight } from "./daylight.js";
import { Scenery, planOf } from "./scenery.js";

/** A click this many pixels from an actor's body still picks it. */
const NEAR_MISS = 14;
/** After so many slow frames in a row, the picture is made plainer. */
const SLOW_FRAMES = 12;

function ring(colour: string): Mesh<RingGeometry, MeshBasicMaterial> {
  const material = new MeshBasicMaterial({ color: colour, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetUnits: -40 });
  return new Mesh(new RingGeometry(0.8, 1, 32).rotateX(-Math.PI / 2).translate(0, 0.08, 0), material);
}

export class Picture {
  readonly camera: Camera;
  readonly cast: Cast;
  readonly size = new Vector2();
  opensAll = false;
  #scenery!: Scenery;
  #plan = "";
  /** Whom a cut-scene's Signal has told the camera to watch. */
  #subject: string | null = null;
  #slowFrames = 0;
  readonly #scene = new Scene();
  readonly #daylight = new Daylight(this.#scene);
  readonly #renderer: WebGLRenderer;
  readonly #selection = ring("#ffd166");
  readonly #ripple = ring("#ffffff");

  /** It throws if the browser has no WebGL. */
  constructor(canvas: HTMLCanvasElement, private readonly story: Story, private readonly player: Player, private readonly looks: Looks, files: () => ReadonlyMap<string, string>) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.cast = new Cast(story, looks);
    this.#scene.add(this.cast, this.#selection, this.#ripple);
    this.#ripple.material.opacity = 0;
    this.#build(files());
    const extent = this.#scenery.extent.clone();
    for (const { position } of this.cast.figures.values()) extent.expandByPoint(position);
    this.camera = new Camera(canvas, extent.isEmpty() ? extent.setFromArray([-5, 0, -5, 5, 0, 5]) : extent, looks.camera ?? {});
    const first = this.cast.figures.get(player.selected ?? "");
    // Small actors and small screens need a closer look.
    if (first?.body) this.camera.dolly(Math.min(1, (first.height * (canvas.clientWidth < 600 ? 10 : 15)) / this.camera.distance));
    this.camera.isFollowing = true;

    story.reloaded.listen(() => this.#build(files()));
    story.jumped.listen(() => this.#watch(null));
    player.selectedAnother.listen(() => (this.camera.isFollowing = true));
    story.happened.listen((events) => {
      for (const it of events) {
        if (it.event === "cutscene") this.#watch(Object.values(it.cast).find((name) => this.cast.figures.get(name)?.body) ?? null);
        if (it.event === "signal" && it.name === "camera" && !it.skipped) this.#watch(String(it.data.subject), it.data.shot === "close");
        if (it.event === "cutscene_end") this.#watch(null);
      }
    });
  }

  #build(files: ReadonlyMap<string, string>): void {
    const plan = planOf(this.story.stage, files);
    if (JSON.stringify(plan) === this.#plan) return;
    this.#plan = JSON.stringify(plan);
    if (this.#scenery) discard(this.#scenery);
    this.#scene.add((this.#scenery = new Scenery(plan, this.looks)));
  }

  #watch(name: string | null, isClose = false): void {
    const figure = this.cast.figures.get(name ?? "");
    this.#subject = figure ? name : null;
    this.camera.closeUp(figure ? Math.max(0.3, figure.height) * (isClose ? 4.5 : 7) : null);
  }

  /** Whether the visitor can see it. */
  shows(figure: Figure): boolean {
    return figure.height > 0 && !this.#scenery.conceals(figure.position) && !this.#scenery.blocks(this.camera.position, figure.pointAt(1));
  }

  /** The actor at this point of the screen, or else the prop. */
  figureAt(point: Vector2): Figure | undefined {
    const miss = (figure: Figure) => {
      const [middle, top] = [0.5, 1].map((share) => this.camera.onScreen(figure.pointAt(share), this.size));
      return middle && top ? middle.distanceTo(point) - middle.distanceTo(top) * 0.8 : Infinity;
    };
    const figures = [...this.cast.figures.values()].filter((it) => miss(it) < (it.identity.isActor ? NEAR_MISS : 0) && this.shows(it));
    return figures.sort((a, b) => Number(b.identity.isActor) - Number(a.identity.isActor) || miss(a) - miss(b)).at(0);
  }

  groundAt({ x, y }: Vector2): Vector3 | undefined {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.camera);
    return this.#scenery.pick(ray);
  }

  ripple(at: Vector3): void {
    this.#ripple.position.copy(at);
    this.#ripple.material.opacity = 1;
  }

  #fit(dt: number): void {
    const [renderer, { clientWidth, clientHeight }] = [this.#renderer, this.#renderer.domElement];
    // At a higher speed, the time goes into ticks.
    this.#slowFrames = dt > 1 / 20 && this.story.speed === 1 ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames > SLOW_FRAMES) {
      this.#slowFrames = 0;
      if (renderer.getPixelRatio() > 1) renderer.setPixelRatio(1);
      else this.#daylight.sun.castShadow = false;
    }
    if (this.size.x === clientWidth && this.size.y === clientHeight) return;
    this.size.set(clientWidth, clientHeight);
    renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(1, clientHeight);
  }

  /** `dt` is in real seconds. */
  draw(dt: number): void {
    const { story, player, camera, cast } = this;
    this.#fit(dt);
    cast.update(story.isPaused ? 0 : dt * story.speed);
    const selected = cast.figures.get(player.selected ?? "");
    const followed = cast.figures.get(this.#subject ?? "") ?? (camera.isFollowing ? (cast.figures.get(player.avatar ?? "") ?? selected) : undefined);
    camera.advance(followed?.pointAt(0.5), dt);

    this.#scenery.cutAway(camera.position, followed?.position ?? new Vector3(camera.centre.x, 0, camera.centre.z), this.opensAll);
    this.#scenery.swingDoors(story.stage.doors(), dt);
    for (const figure of cast.figures.values()) {
      figure.visible = figure.height > 0 && !this.#scenery.conceals(figure.position);
      figure.giveWay(camera.position, followed);
    }
    this.#selection.visible = selected?.visible ?? false;
    if (selected) this.#selection.position.copy(selected.position).sub(selected.seatOffset);
    this.#selection.scale.setScalar(1.7 * (selected?.identity.radius ?? 1));
    this.#ripple.material.opacity = Math.max(0, this.#ripple.material.opacity - 1.5 * dt);
    this.#ripple.scale.setScalar(camera.distance * 0.04 * (1.2 - this.#ripple.material.opacity));

    this.#daylight.update(story.stage.clock(this.looks.clock?.name ?? "day") ?? 11, camera.centre, camera.distance);
    this.#renderer.render(this.#scene, camera);
  }
}
