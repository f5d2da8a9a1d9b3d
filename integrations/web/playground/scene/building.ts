// A building of the level. It opens, like a doll's house, for whoever is watched.
import type { Point } from "drama-princess";
import { Box3, Color, Group, type Mesh, MeshBasicMaterial, Ray, Vector3 } from "three";
import { Clay } from "./clay.js";
import type { Solid } from "./obj.js";

/** The walls of an open building end this far above the floor that is watched. */
const LOWERED_WALL = 0.8;
const COURSES = 9;

/** The daylight sets its colour. */
export const GLASS = new MeshBasicMaterial();

export const isRoof = (solid: Solid) => solid.name.endsWith("roof");

/** Lays a sloping face in courses, like tiles or thatch. */
function addRoof(clay: Clay, { faces, colour }: Solid, gable: Color): void {
  for (const face of faces) {
    const top = Math.max(...face.map(([, y]) => y));
    const first = face.findIndex((corner, index) => corner[1] < top && face[(index + 1) % face.length][1] < top);
    if (face.length !== 4 || first < 0) {
      clay.face(face, face.length === 3 ? gable : colour);
      continue;
    }
    const [a, b, c, d] = [0, 1, 2, 3].map((index) => new Vector3(...face[(first + index) % 4]));
    const up = (from: Vector3, to: Vector3, course: number) => from.clone().lerp(to, course / COURSES).toArray();
    for (let course = 0; course < COURSES; course++) {
      const shade = colour.clone().multiplyScalar(course % 2 === 0 ? 1 : 0.86);
      clay.face([up(a, d, course), up(b, c, course), up(b, c, course + 1), up(a, d, course + 1)], shade);
    }
  }
}

/** Timbers along a wall, and windows between them. */
function addFraming(clay: Clay, glass: Clay, { min, max }: Box3, timber: string): void {
  const [size, isAlongX] = [max.clone().sub(min), max.x - min.x > max.z - min.z];
  const [length, depth] = isAlongX ? [size.x, size.z] : [size.z, size.x];
  const block = (into: Clay, along: number, y: number, width: number, height: number, proud: number) => {
    const at: Point = isAlongX ? [min.x + along, min.y + y, (min.z + max.z) / 2] : [(min.x + max.x) / 2, min.y + y, min.z + along];
    into.block(at, isAlongX ? [width, height, depth + proud] : [depth + proud, height, width], timber);
  };
  block(clay, length / 2, size.y - 0.09, length + 0.04, 0.2, 0.08);
  if (size.y < 2) return;
  const bays = Math.floor(length / 2.1);
  for (const along of [0.07, length - 0.07]) block(clay, along, size.y / 2, 0.2, size.y, 0.07);
  for (let bay = 0; bay < bays; bay++) {
    const along = ((bay + 0.5) * length) / bays;
    block(clay, along, 1.5, 0.9, 0.95, 0.05);
    block(glass, along, 1.5, 0.72, 0.77, 0.08);
    block(clay, along, 1.5, 0.06, 0.8, 0.11);
    block(clay, along, 1.5, 0.8, 0.06, 0.11);
  }
}

export class Building extends Group {
  readonly box = new Box3();
  /** The height above which it is not drawn. */
  cut = Infinity;
  readonly #floors: number[];
  readonly #models = new Map<number, Group>();

  constructor(private readonly solids: Solid[], private readonly style: { walls?: string[]; windows?: string }) {
    super();
    for (const { box } of solids) this.box.union(box);
    const floors = solids.filter(({ name }) => name.endsWith("floor")).map(({ box }) => box.max.y);
    this.#floors = [this.box.min.y, ...floors].sort((a, b) => a - b);
    this.open(null);
  }

  holds({ x, z }: Vector3): boolean {
    const { min, max } = this.box;
    return x > min.x + 0.3 && x < max.x - 0.3 && z > min.z + 0.3 && z < max.z - 0.3;
  }

  standsBetween(eye: Vector3, point: Vector3): boolean {
    const walls = this.box.clone().expandByScalar(-0.4);
    walls.max.y -= 0.15 * (walls.max.y - walls.min.y);
    const hit = new Ray(point, eye.clone().sub(point).normalize()).intersectBox(walls, new Vector3());
    return hit !== null && hit.distanceTo(point) < eye.distanceTo(point);
  }

  /** Shows the floor at this height, or with `null` the whole building. */
  open(height: number | null): void {
    this.cut = height === null ? Infinity : (this.#floors.findLast((floor) => floor <= height + 0.5) ?? this.#floors[0]) + LOWERED_WALL;
    if (!this.#models.has(this.cut)) this.#models.set(this.cut, this.#build());
    for (const [cut, model] of this.#models) model.visible = cut === this.cut;
  }

  #build(): Group {
    const [clay, glass, { walls = [], windows }] = [new Clay(), new Clay(), this.style];
    const isWall = ({ name }: Solid) => walls.some((ending) => name.endsWith(ending));
    for (const solid of this.solids.filter(({ box }) => box.min.y < this.cut)) {
      if (isRoof(solid)) {
        addRoof(clay, solid, this.solids.find(isWall)?.colour ?? solid.colour);
        continue;
      }
      const cut = isWall(solid) ? this.cut : Infinity;
      for (const face of solid.faces) clay.face(face.map(([x, y, z]) => [x, Math.min(y, cut), z]), solid.colour);
      const box = solid.box.clone();
      box.max.y = Math.min(box.max.y, cut);
      if (windows && isWall(solid)) addFraming(clay, glass, box, windows);
    }
    const panes: Mesh = Object.assign(glass.mesh(), { material: GLASS, castShadow: false });
    const model = new Group().add(clay.mesh(), panes);
    this.add(model);
    return model;
  }
}
