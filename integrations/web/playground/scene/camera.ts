// A camera that looks down on a point. It follows an actor until the visitor drags it away.
import { type Box3, MathUtils, PerspectiveCamera, Vector2, Vector3 } from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import type { Looks } from "../looks.js";

const UP = new Vector3(0, 1, 0);

export class Camera extends PerspectiveCamera {
  readonly controls: MapControls;
  isFollowing = false;
  /** The distance before a close-up. */
  #usualDistance: number | null = null;
  #wantedDistance: number | null = null;

  constructor(canvas: HTMLElement, private readonly extent: Box3, { at, distance, pitch = 36 }: NonNullable<Looks["camera"]>) {
    super(42);
    const size = extent.getSize(new Vector3());
    const span = Math.max(size.x, size.z, 0.5);
    this.controls = new MapControls(this, canvas);
    Object.assign(this.controls, { maxPolarAngle: 1.45, minDistance: Math.min(3, span / 4), maxDistance: span * 2, zoomToCursor: false });
    if (at) this.centre.set(...at);
    else extent.getCenter(this.centre).setY(0);
    this.position.setFromSphericalCoords(distance ? distance * 1.25 : span * (span < 5 ? 1.1 : 0.7), MathUtils.degToRad(90 - pitch), 0.3).add(this.centre);
    this.controls.update();

    const grabbed = new Vector3();
    let isHeld = false;
    this.controls.addEventListener("start", () => {
      [isHeld, this.#wantedDistance] = [true, null];
      grabbed.copy(this.centre);
    });
    this.controls.addEventListener("end", () => (isHeld = false));
    this.controls.addEventListener("change", () => {
      if (isHeld && grabbed.distanceTo(this.centre) > 0.02 * this.distance) this.isFollowing = false;
    });
    this.#shift = (by) => [this.centre, this.position, grabbed].forEach((point) => point.add(by));
  }

  readonly #shift: (by: Vector3) => void;

  get centre(): Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  /** From a direction on the screen, with y down, to one on the ground. */
  onGround({ x, y }: Vector2): Vector3 {
    return new Vector3(x, 0, y).applyAxisAngle(UP, this.controls.getAzimuthalAngle());
  }

  pan(way: Vector2, dt: number): void {
    this.isFollowing = false;
    this.#shift(this.onGround(way).multiplyScalar(this.distance * 0.7 * dt));
  }

  turn(angle: number): void {
    this.position.sub(this.centre).applyAxisAngle(UP, angle).add(this.centre);
  }

  dolly(times: number): void {
    this.position.sub(this.centre).multiplyScalar(times).add(this.centre);
  }

  /** With `null`, it goes back to where it was. */
  closeUp(distance: number | null): void {
    if (distance !== null) this.#usualDistance ??= this.distance;
    this.#wantedDistance = distance ?? this.#usualDistance;
    if (distance === null) this.#usualDistance = null;
  }

  advance(followed: Vector3 | undefined, dt: number): void {
    const ease = 1 - Math.exp(-5 * dt);
    const wanted = followed ?? this.extent.clone().expandByScalar(this.controls.maxDistance / 8).clampPoint(this.centre, new Vector3());
    this.#shift(wanted.clone().sub(this.centre).multiplyScalar(ease));
    if (this.#wantedDistance !== null) this.dolly((this.#wantedDistance / this.distance) ** ease);
    if (Math.abs((this.#wantedDistance ?? 0) / this.distance - 1) < 0.01) this.#wantedDistance = null;
    this.controls.update();
    [this.near, this.far] = [this.distance / 8, this.distance * 3 + 90];
    // A tall screen sees as wide a strip as a square one.
    this.fov = this.aspect < 1 ? Math.min(62, 42 / this.aspect) : 42;
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }

  /** In pixels from the top left, or nothing if it is behind the camera. */
  onScreen(point: Vector3, size: Vector2): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this);
    return Math.abs(z) < 1 ? new Vector2((x + 1) / 2, (1 - y) / 2).multiply(size) : undefined;
  }
}
