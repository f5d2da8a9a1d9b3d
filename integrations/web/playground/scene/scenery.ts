// The ground, the level, the fences and the doors.
import type { Door, Rectangle, Stage } from "drama-princess";
import { Box3, Group, MathUtils, MeshLambertMaterial, type Raycaster, Vector3 } from "three";
import type { Looks } from "../looks.js";
import { Building, isRoof } from "./building.js";
import { Clay } from "./clay.js";
import { Dice } from "./dice.js";
import { type Solid, readSolids } from "./obj.js";
import { sculpt } from "./parts.js";

const MOST_POSTS = 200;
/** The depth of so large a plain is inexact, so everything is drawn over it. */
const BACKDROP = new MeshLambertMaterial({ vertexColors: true, depthWrite: false });

/** All that the scenery is made from, so that it is rebuilt only when this changes. */
export function planOf(stage: Stage, files: ReadonlyMap<string, string>) {
  const level = stage.library.contents.levelFile ?? "";
  return {
    obj: level.endsWith(".obj") ? (files.get(level) ?? "") : "",
    mtl: [...files].filter(([path]) => path.endsWith(".mtl")).map(([, text]) => text).join("\n"),
    bounds: stage.bounds(),
    obstacles: stage.obstacles(),
    doors: stage.doors().map(({ name, min, max }) => ({ name, min, max })),
  };
}

function addFence(clay: Clay, [[west, north], [east, south]]: Rectangle, colour: string): void {
  const corners = [[west - 0.4, north - 0.4], [east + 0.4, north - 0.4], [east + 0.4, south + 0.4], [west - 0.4, south + 0.4]];
  corners.forEach(([x, z], index) => {
    const [toX, toZ] = corners[(index + 1) % 4];
    const posts = Math.min(MOST_POSTS, Math.ceil(Math.hypot(toX - x, toZ - z) / 1.2));
    for (let post = 0; post < posts; post++) clay.block([MathUtils.lerp(x, toX, post / posts), 0.45, MathUtils.lerp(z, toZ, post / posts)], [0.11, 0.9, 0.11], colour);
    for (const y of [0.35, 0.7]) clay.block([(x + toX) / 2, y, (z + toZ) / 2], [Math.abs(toX - x) + 0.05, 0.09, Math.abs(toZ - z) + 0.05], colour);
  });
}

/** A hedge, unless the looks give walls a colour. A deep one of those is a shed. */
function addObstacle(clay: Clay, [[west, north], [east, south]]: Rectangle, colour: string | undefined): void {
  const [x, z, width, depth] = [(west + east) / 2, (north + south) / 2, east - west, south - north];
  const height = !colour ? 1.3 : Math.min(width, depth) > 2 ? 2.4 : 1;
  clay.block([x, height / 2, z], [width, height, depth], colour ?? "#3f8443");
  if (height > 2) {
    for (const side of [-1, 1]) clay.block([x, height + depth * 0.14, z + side * depth * 0.26], [width + 0.5, 0.12, depth * 0.64], "#6b5a52", [side * 30, 0, 0]);
    for (const [end, way] of [[west, 1], [east, -1]]) clay.face([[end, height, z - (way * depth) / 2], [end, height, z + (way * depth) / 2], [end, height + depth * 0.29, z]], colour ?? "");
  }
  const bushes = colour ? 0 : Math.min(MOST_POSTS, Math.ceil(Math.max(width, depth) / 0.8));
  for (let bush = 0; bush < bushes; bush++) {
    const [share, size] = [(bush + 0.5) / bushes, Math.min(2, width, depth) * 1.2];
    clay.lump(width > depth ? [west + width * share, 1.2, z] : [x, 1.2, north + depth * share], [size, 0.8, size], bush % 2 ? "#4c9444" : "#58a04a");
  }
}

/** A leaf that turns about its hinge. */
function leafOf({ min, max }: Omit<Door, "isOpen">): Group {
  const [width, height, depth] = [0, 1, 2].map((axis) => max[axis] - min[axis]);
  const length = Math.max(width, depth);
  const clay = new Clay().block([length / 2, height / 2, 0], [length, height, 0.08], "#7a4a2a").ball([length - 0.15, height * 0.45, 0], [0.09, 0.09, 0.2], "#e6bf45");
  for (const share of [0.2, 0.8]) clay.block([length / 2, height * share, 0], [length, 0.08, 0.11], "#3d3130");
  const hinge = new Group().add(clay.mesh());
  if (width > depth) hinge.position.set(min[0], min[1], min[2] + depth / 2);
  else hinge.translateX(min[0] + width / 2).translateY(min[1]).translateZ(max[2]).rotateY(Math.PI / 2);
  return hinge;
}

export class Scenery extends Group {
  readonly buildings: Building[] = [];
  /** The level, or the scene's bounds. It is empty if there is neither. */
  readonly extent = new Box3();
  readonly #leaves = new Map<string, Group>();
  readonly #floors = new Group();

  constructor({ obj, mtl, bounds, obstacles, doors }: ReturnType<typeof planOf>, { ground = {}, buildings = {} }: Looks) {
    super();
    const plain = new Clay().face([[-900, 0, -900], [-900, 0, 900], [900, 0, 900], [900, 0, -900]], ground.colour ?? "#86b856").mesh();
    Object.assign(plain, { material: BACKDROP, renderOrder: -1, castShadow: false });
    const land = new Clay();
    const places = new Map<string, Solid[]>();
    for (const solid of readSolids(obj, mtl)) {
      const [place] = solid.name.split(".");
      if (!places.get(place)?.push(solid)) places.set(place, [solid]);
      this.extent.union(solid.box);
    }
    for (const solids of places.values()) {
      if (solids.some(isRoof)) this.buildings.push(new Building(solids, buildings));
      else for (const { faces, colour } of solids) faces.forEach((face) => land.face(face, colour));
    }
    const dressing = sculpt(ground.parts, new Dice("ground"));
    for (const obstacle of obstacles) addObstacle(dressing, obstacle, ground.walls);
    if (bounds && ground.fence) addFence(dressing, bounds, ground.fence);
    for (const [x, z] of bounds ?? []) this.extent.expandByPoint(new Vector3(x, 0, z));
    for (const door of doors) this.#leaves.set(door.name, leafOf(door));
    this.add(this.#floors.add(plain, land.mesh(), ...this.buildings), dressing.mesh(), ...this.#leaves.values());
  }

  /** Opens the buildings that hide this point from the eye, or all of them. */
  cutAway(eye: Vector3, watched: Vector3, opensAll: boolean): void {
    const chest = watched.clone().setY(watched.y + 1);
    for (const building of this.buildings) {
      building.open(building.holds(watched) ? watched.y : opensAll || building.standsBetween(eye, chest) ? -Infinity : null);
    }
  }

  /** Whether what stands here is under a roof, or on a floor that is not drawn. */
  conceals(feet: Vector3): boolean {
    return this.buildings.some((it) => it.holds(feet) && (it.cut === Infinity || feet.y > it.cut + 0.9));
  }

  /** Whether a closed building is between the eye and this point. */
  blocks(eye: Vector3, point: Vector3): boolean {
    return this.buildings.some((it) => it.cut === Infinity && it.standsBetween(eye, point));
  }

  /** Where a ray meets the ground or the floor of an open building. A closed one stands for its ground floor. */
  pick(ray: Raycaster): Vector3 | undefined {
    const hit = ray.intersectObject(this.#floors).find(({ object }) => object.parent?.visible);
    const building = hit?.object.parent?.parent;
    return building instanceof Building && building.cut === Infinity ? building.box.getCenter(new Vector3()).setY(building.box.min.y) : hit?.point;
  }

  swingDoors(doors: Door[], dt: number): void {
    for (const { name, isOpen, min, max } of doors) {
      const [hinge, centre] = [this.#leaves.get(name), new Vector3(...min).lerp(new Vector3(...max), 0.5)];
      if (!hinge) continue;
      const leaf = hinge.children[0];
      const cut = this.buildings.find(({ box }) => box.containsPoint(centre))?.cut ?? Infinity;
      leaf.rotation.y = MathUtils.damp(leaf.rotation.y, isOpen ? 1.7 : 0, 8, dt);
      leaf.scale.y = MathUtils.clamp((cut - min[1]) / (max[1] - min[1]), 0.01, 1);
    }
  }
}
