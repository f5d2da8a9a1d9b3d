// Sorts a level's ground into floors. A polygon is one floor above the highest that lies under it, so a hill is ground
// however high it is.

/** @import { Point } from "./data.js" */
/** @typedef {{corners: Point[], min: number[], max: number[], height: number, floor: number}} Patch */

/** Less room than this between two polygons, in metres, does not make a floor. */
const HEADROOM = 1.2;
/** The ground stops short of walls, so what is this near a polygon may be standing on it. */
const REACH = 1;
const CELLS = 64;

/** Whether two convex polygons overlap, seen from above, by more than an edge. @param {Point[]} a @param {Point[]} b */
function overlap(a, b) {
  const hasGap = (/** @type {Point[]} */ own) => own.some(([x, , z], index) => {
    const [toX, , toZ] = own[(index + 1) % own.length];
    const length = Math.hypot(toX - x, toZ - z);
    const [first, second] = [a, b].map((corners) => corners.map((it) => (it[0] * (toZ - z) - it[2] * (toX - x)) / length));
    return Math.min(Math.max(...first) - Math.min(...second), Math.max(...second) - Math.min(...first)) < 0.02;
  });
  return !hasGap(a) && !hasGap(b);
}

/** The height of a polygon at the point of it that is nearest, seen from above, and how far that is. @param {Patch} patch @param {number} x @param {number} z */
function nearestOn({ corners }, x, z) {
  let [gap, weights, sum, sides] = [Infinity, 0, 0, 0];
  corners.forEach(([fromX, fromY, fromZ], index) => {
    const [toX, toY, toZ] = corners[(index + 1) % corners.length];
    const [alongX, alongZ] = [toX - fromX, toZ - fromZ];
    const share = Math.max(0, Math.min(1, ((x - fromX) * alongX + (z - fromZ) * alongZ) / (alongX ** 2 + alongZ ** 2 || 1)));
    const distance = Math.hypot(fromX + share * alongX - x, fromZ + share * alongZ - z);
    const weight = 1 / (distance ** 2 + 1e-6);
    [gap, weights, sum] = [Math.min(gap, distance), weights + weight, sum + weight * (fromY + share * (toY - fromY))];
    sides += Math.sign(alongX * (z - fromZ) - alongZ * (x - fromX));
  });
  return { gap: Math.abs(sides) === corners.length ? 0 : gap, height: sum / weights };
}

export class Floors {
  /** @type {Map<string, Patch[]>} */
  #cells = new Map();
  #cell;

  /** @param {Point[][]} polygons */
  constructor(polygons) {
    /** From the lowest up. @type {Patch[]} */
    this.patches = polygons.map((corners) => {
      const [min, max] = [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...corners.map((it) => it[axis]))));
      return { corners, min, max, height: (min[1] + max[1]) / 2, floor: 0 };
    }).sort((a, b) => a.height - b.height);
    const [least, most] = this.patches.reduce(([low, high], { min, max }) =>
      [Math.min(low, min[0], min[2]), Math.max(high, max[0], max[2])], [Infinity, -Infinity]);
    this.#cell = Math.max(2 * REACH, (most - least) / CELLS);
    for (const patch of this.patches) {
      const lists = this.#listsAround(patch);
      for (const lower of new Set(lists.flat())) {
        if (patch.min[1] - lower.max[1] >= HEADROOM && lower.floor >= patch.floor && overlap(patch.corners, lower.corners)) {
          patch.floor = lower.floor + 1;
        }
      }
      for (const list of lists) list.push(patch);
    }
    this.#joinLedges();
    this.count = 1 + this.patches.reduce((top, { floor }) => Math.max(top, floor), 0);
  }

  /** @param {Patch} patch */
  #listsAround({ min, max }) {
    const lists = [];
    for (let x = Math.floor((min[0] - REACH) / this.#cell); x * this.#cell <= max[0] + REACH; x++) {
      for (let z = Math.floor((min[2] - REACH) / this.#cell); z * this.#cell <= max[2] + REACH; z++) {
        const list = this.#cells.get(`${x} ${z}`) ?? [];
        this.#cells.set(`${x} ${z}`, list);
        lists.push(list);
      }
    }
    return lists;
  }

  /** What lies over a wall or a stair has no ground under it. It goes with a higher floor that it adjoins, level. */
  #joinLedges() {
    const adjoin = (/** @type {Patch} */ a, /** @type {Patch} */ b) => Math.abs(a.height - b.height) < HEADROOM / 3 &&
      a.corners.some(([x, , z]) => nearestOn(b, x, z).gap < 0.05);
    let raised = this.patches.filter(({ floor }) => floor > 0);
    // A bridge must not lift the whole hill that it leads to.
    for (let round = 0; round < 2; round++) {
      raised = raised.flatMap((patch) => {
        const lower = [...new Set(this.#listsAround(patch).flat())].filter((it) => it.floor < patch.floor && adjoin(it, patch));
        return lower.map((it) => Object.assign(it, { floor: patch.floor }));
      });
    }
  }

  /** The floor that something stands on, from 0. @param {{x: number, y: number, z: number}} at */
  floorAt({ x, y, z }) {
    if (this.count === 1) return 0;
    let [floor, least] = [0, Infinity];
    for (const patch of this.#cells.get(`${Math.floor(x / this.#cell)} ${Math.floor(z / this.#cell)}`) ?? []) {
      const { gap, height } = nearestOn(patch, x, z);
      // One can be well above one's floor, in a leap or on a shelf, but not below it.
      const misfit = gap + (y < height ? 4 : 1) * Math.abs(y - height);
      if (misfit < least) [floor, least] = [patch.floor, misfit];
    }
    return floor;
  }
}
