// A model for each actor and prop, kept where the Stage has it.
import { type Activity, type Identity, Pose } from "drama-princess";
import { Group, MathUtils, type Mesh, MeshLambertMaterial, Ray, Vector3 } from "three";
import { type Look, type Looks, entry, lookOf } from "../looks.js";
import type { Story } from "../story.js";
import { PAINT, discard, placed } from "./clay.js";
import { creature } from "./creature.js";
import { Dice } from "./dice.js";
import { sculpt } from "./parts.js";
import { person } from "./person.js";
import type { Body } from "./rig.js";

/** The Stage has an object of this kind for each door. The scenery draws those. */
const DOOR = "scene.door";
const GHOST = new MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.3, depthWrite: false });

export class Figure extends Group {
  readonly body?: Body;
  readonly spinner?: Mesh;
  readonly #mesh: Mesh;
  /** In metres. It is 0 for what is only a place. */
  readonly height: number;
  activity?: Activity;
  /** The pose that its clip is shown as. */
  pose: string | null = null;
  /** What it says, and until when. */
  line?: { text: string; until: number };
  /** How an act made it feel, and until when that shows. */
  feeling?: { word: string; until: number };
  /** From where the Stage has it to the seat on which it is shown. */
  readonly seatOffset = new Vector3();

  constructor(readonly identity: Identity, readonly look: Look, scale: number) {
    super();
    const dice = new Dice(identity.name);
    if (look.person) this.body = person(look.person, dice);
    else if (identity.isActor && look.head) this.body = creature(look, dice);
    const mesh = (this.#mesh = this.body?.mesh ?? sculpt(look.parts, dice).mesh());
    mesh.geometry.computeBoundingBox();
    this.height = Math.max(0, mesh.geometry.boundingBox?.max.y ?? 0) * scale;
    this.add(mesh).scale.setScalar(scale);
    if (!look.spin) return;
    const axle = new Group().add((this.spinner = sculpt(look.spin.parts, dice).mesh()));
    axle.applyMatrix4(placed(look.spin.at, look.spin.turn));
    this.add(axle);
  }

  /** A prop turns see-through while it hides the one who is watched. */
  giveWay(eye: Vector3, watched: Figure | undefined): void {
    const box = this.#mesh.geometry.boundingBox;
    const isInTheWay = (point: Vector3) => {
      const [from, to] = [point, eye.clone()].map((it) => this.worldToLocal(it));
      const hit = box && !box.containsPoint(from) && new Ray(from, to.clone().sub(from).normalize()).intersectBox(box, new Vector3());
      return hit && hit.distanceTo(from) < to.distanceTo(from);
    };
    this.#mesh.material = watched && !this.body && this.height > 1.5 * watched.height && isInTheWay(watched.pointAt(0.6)) ? GHOST : PAINT;
  }

  /** The point at this share of its height. */
  pointAt(share: number): Vector3 {
    const posture = this.pose === "sleep" ? 0.4 : this.pose?.startsWith("sit") && this.look.person ? 0.7 : 1;
    return this.position.clone().setY(this.position.y + this.height * share * posture);
  }
}

export class Cast extends Group {
  readonly figures = new Map<string, Figure>();
  #objects: readonly Identity[] = [];

  constructor(private readonly story: Story, private readonly looks: Looks) {
    super();
    story.jumped.listen(() => this.figures.forEach((figure) => (figure.line = figure.feeling = undefined)));
    story.happened.listen((events) => {
      this.#dress();
      for (const it of events) {
        const figure = "actor" in it && it.actor !== null ? this.figures.get(it.actor) : undefined;
        if (figure && it.event === "say") figure.line = { text: it.text, until: it.t + it.for };
        if (figure && it.event === "act" && it.feeling !== "unmoved") figure.feeling = { word: it.feeling, until: it.t + 3 };
      }
    });
    this.update(0);
  }

  #dress(): void {
    const { stage } = this.story;
    if (this.#objects === stage.objects) return;
    this.#objects = stage.objects;
    const present = new Map(this.#objects.map((it) => [it.name, it]));
    for (const [name, figure] of this.figures) {
      if (JSON.stringify(present.get(name)) === JSON.stringify(figure.identity)) continue;
      discard(figure);
      this.figures.delete(name);
    }
    for (const identity of this.#objects.filter(({ name, kind }) => kind !== DOOR && !this.figures.has(name))) {
      const figure = new Figure(identity, ...lookOf(this.looks, stage.object(identity.name)));
      this.figures.set(identity.name, figure);
      this.add(figure);
    }
  }

  /** `dt` is in the story's time. */
  update(dt: number): void {
    this.#dress();
    const { stage, before, after, blend } = this.story;
    const { time } = stage;
    for (const activity of stage.activities()) Object.assign(this.figures.get(activity.name) ?? {}, { activity });
    const seats = [...this.figures.values()].filter(({ look }) => look.seat);
    this.#objects.forEach(({ name }, index) => {
      const figure = this.figures.get(name);
      if (!figure) return;
      const read = (part: number) => MathUtils.lerp(before[index * Pose.length + part], after[index * Pose.length + part], blend);
      const vector = (part: number) => new Vector3(read(part), read(part + 1), read(part + 2));
      const facing = vector(Pose.facing);
      figure.position.copy(vector(Pose.position));
      figure.rotation.y = Math.atan2(-facing.x, -facing.z);
      if (figure.spinner && stage.object(name).traits[figure.look.spin?.when ?? ""] === true) figure.spinner.rotation.y += 2 * Math.PI * (figure.look.spin?.rate ?? 0) * dt;
      if (figure.line && figure.line.until < time) figure.line = undefined;
      if (figure.feeling && figure.feeling.until < time) figure.feeling = undefined;
      if (!figure.activity) return;
      const { clip, layers, idlePose, carried } = figure.activity;
      figure.pose = this.#poseFor(clip);
      const isSeated = this.#seat(figure, seats, facing, dt);
      figure.body?.move({
        ...{ dt, idlePose, isSeated, pose: figure.pose, layerPose: this.#poseFor(layers.find((it) => it.clip)?.clip ?? null) },
        ...{ speed: vector(Pose.velocity).length() / figure.scale.x, isCarrying: carried !== null, isSpeaking: figure.line !== undefined },
        ...{ gazeYaw: read(Pose.gazeYaw), gazePitch: read(Pose.gazePitch), isBlinking: read(Pose.blink) > 0.5 },
      });
    });
  }

  #poseFor(clip: string | null): string | null {
    return clip === null ? null : (entry(this.looks.clips, clip) ?? clip);
  }

  /** An actor stands on a slot, in front of a seat. During the seat's clips it is shown on the seat itself. */
  #seat(figure: Figure, seats: Figure[], facing: Vector3, dt: number): boolean {
    const distance = (other: Figure) => other.position.distanceTo(figure.position);
    const fitting = seats.filter((it) => it.look.seat?.clips.includes(figure.activity?.clip ?? "") && distance(it) < 2.6);
    const seat = fitting.sort((a, b) => distance(a) - distance(b)).at(0);
    const { height = 0, behind = 0 } = seat?.look.seat ?? {};
    figure.seatOffset.lerp(facing.multiplyScalar(-behind).setY(height), dt > 0 ? 1 - Math.exp(-16 * dt) : 1);
    figure.position.add(figure.seatOffset);
    if (seat && figure.pose === "sleep") figure.rotation.y = seat.rotation.y;
    return seat !== undefined;
  }
}
