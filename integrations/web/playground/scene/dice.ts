import { seededRandom } from "three/src/math/MathUtils.js";

/** Random numbers that follow from a name, so that a thing always looks the same. */
export class Dice {
  #seed = 0;

  constructor(name: string) {
    for (const letter of name) this.#seed = (Math.imul(this.#seed, 31) + (letter.codePointAt(0) ?? 0)) | 0;
  }

  between(least: number, most: number): number {
    return least + (most - least) * seededRandom((this.#seed = (this.#seed + 7919) | 0));
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.between(0, items.length))];
  }
}
