// Which part of the stage the map shows, with x to the right and z down.
import { POSE } from "./member.js";
import { clamp } from "./paint.js";

/** @import { Run } from "./run.js" */

export class Camera {
  x = 0;
  z = 0;
  zoom = 1;
  /** Pixels per metre. */
  scale = 1;
  width = 0;
  height = 0;
  /** The least and the greatest x and z of all that there is to see. */
  extent = [[Infinity, Infinity], [-Infinity, -Infinity]];
  #isFitted = true;
  /** How much of each member's track the extent covers. @type {number[]} */
  #covered = [];

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    const { bounds, polygons = [], obstacles = [], links = [] } = run.setting;
    if (bounds) this.extent = bounds;
    else for (const [x, z] of [...polygons.flat().map(([x, , z]) => [x, z]), ...obstacles.flat(), ...links.flat()]) this.#cover(x, z);
  }

  /** @param {number} x @param {number} z */
  #cover(x, z) {
    const margin = 20 * this.run.setting.grain;
    for (let axis = 0; axis < 2; axis++) {
      this.extent[0][axis] = Math.min(this.extent[0][axis], (axis ? z : x) - margin);
      this.extent[1][axis] = Math.max(this.extent[1][axis], (axis ? z : x) + margin);
    }
  }

  /** Call before each painting. @param {number} width @param {number} height */
  resize(width, height) {
    const { members, setting: { bounds, grain } } = this.run;
    (bounds ? [] : members).forEach(({ track }, number) => {
      for (let at = this.#covered[number] ?? 0; at < track.length; at += POSE) this.#cover(track[at + 1] * grain, track[at + 3] * grain);
      this.#covered[number] = track.length;
    });
    if (this.extent[0][0] > this.extent[1][0]) this.#cover(0, 0);
    const [least, most] = this.extent;
    const room = Math.min((width - 24) / (most[0] - least[0]), (height - 24) / (most[1] - least[1]));
    Object.assign(this, { width, height, scale: clamp(room, 1e-6, 1e4) * this.zoom });
    if (this.#isFitted) [this.x, this.z] = [(least[0] + most[0]) / 2, (least[1] + most[1]) / 2];
  }

  get isFitted() {
    return this.#isFitted;
  }

  fit() {
    this.#isFitted = true;
    this.zoom = 1;
  }

  /** @param {number} x @param {number} z */
  onScreen(x, z) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (z - this.z) * this.scale];
  }

  /** In pixels. @param {number} across @param {number} down */
  pan(across, down) {
    this.#isFitted = false;
    this.x += across / this.scale;
    this.z += down / this.scale;
  }

  /** Keeps a point of the screen in its place. @param {number} factor @param {number[]} point */
  zoomBy(factor, [x, y]) {
    const growth = clamp(this.zoom * factor, 0.5, 200) / this.zoom;
    this.pan((x - this.width / 2) * (1 - 1 / growth), (y - this.height / 2) * (1 - 1 / growth));
    this.zoom *= growth;
    this.scale *= growth;
  }

  /** Pans so that a place is well inside the picture. One that is out of it is put in the middle. @param {{x: number, z: number}} at */
  keepInView(at) {
    if (this.#isFitted) return;
    const [x, y] = this.onScreen(at.x, at.z);
    const margin = x < 0 || y < 0 || x > this.width || y > this.height ? 0.5 : 0.25;
    const beyond = (/** @type {number} */ place, /** @type {number} */ size) => place - clamp(place, margin * size, (1 - margin) * size);
    this.pan(beyond(x, this.width), beyond(y, this.height));
  }
}
