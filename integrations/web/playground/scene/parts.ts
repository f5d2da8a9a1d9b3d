// Makes the `parts` of a looks file.
import type { Point } from "drama-princess";
import { Matrix4 } from "three";
import type { Part } from "../looks.js";
import { Clay, placed } from "./clay.js";
import type { Dice } from "./dice.js";

const BARK = "#75523a";
const CENTRE: Point = [0, 0, 0];

function around(turns: number, radius: number, y = 0): Point {
  return [Math.cos(turns * 2 * Math.PI) * radius, y, Math.sin(turns * 2 * Math.PI) * radius];
}

/** One metre tall, standing on the origin. */
function plant(shape: Part["shape"], colour: string, dice: Dice): Clay {
  const clay = new Clay();
  if (shape === "tree") {
    clay.drum([0, 0.25, 0], [0.11, 0.5, 0.06], BARK).lump([0, 0.73, 0], 0.54, colour);
    for (let bough = 0; bough < 4; bough++) clay.lump(around(bough / 4 + dice.between(0, 0.15), 0.17, dice.between(0.55, 0.64)), 0.36, colour);
  } else if (shape === "fir") {
    clay.drum([0, 0.1, 0], [0.07, 0.2, 0.06], BARK);
    for (let tier = 0; tier < 3; tier++) clay.drum([0, 0.35 + 0.23 * tier, 0], [0.52 - 0.13 * tier, 0.4, 0], colour);
  } else if (shape === "flower") {
    clay.block([0, 0.42, 0], [0.04, 0.84, 0.04], "#4f8f45").add(new Clay().ball(CENTRE, 0.1, colour).pieces[0], colour, placed([0, 0.88, 0], CENTRE, [4, 2, 4]));
  } else {
    for (let blade = 0; blade < 4; blade++) {
      const turns = blade / 4 + dice.between(0, 0.2);
      const corners = [around(turns - 0.2, 0.12), around(turns + 0.2, 0.12), around(turns, 0.4, dice.between(0.7, 1))];
      clay.face(corners, colour).face(corners.toReversed(), colour);
    }
  }
  return clay;
}

function once({ shape, size, colour: palette }: Part, dice: Dice): Clay {
  const [x, y, z] = typeof size === "number" ? [size, size, size] : size;
  const [clay, colour] = [new Clay(), dice.pick(palette.split(" "))];
  switch (shape) {
    case "ball":
    case "lump":
    case "block":
    case "drum":
      return clay[shape](CENTRE, [x, y, z], colour);
    case "cone":
      return clay.drum(CENTRE, [x, y, 0], colour);
    case "hoop":
      return clay.hoop(CENTRE, x, y, colour);
    default:
      return clay.attach(plant(shape, colour, dice), placed(CENTRE, CENTRE, y));
  }
}

function places({ row, ring, scatter }: NonNullable<Part["copies"]>, dice: Dice): Matrix4[] {
  const count = (row ?? ring ?? scatter)?.count ?? 1;
  return Array.from({ length: count }, (_, index) => {
    if (row) return new Matrix4().makeTranslation(row.step[0] * index, row.step[1] * index, row.step[2] * index);
    if (ring) return placed(around(index / count, ring.radius), [0, (-360 * index) / count, 0]);
    if (!scatter) return new Matrix4();
    const radius = Math.sqrt(dice.between(scatter.radius[0] ** 2, scatter.radius[1] ** 2));
    return placed(around((index + dice.between(0, 1)) / count, radius), [0, dice.between(0, 360), 0], dice.between(0.8, 1.2));
  });
}

export function sculpt(parts: readonly Part[] = [], dice: Dice): Clay {
  const whole = new Clay();
  for (const part of parts) {
    for (const place of places(part.copies ?? {}, dice)) whole.attach(once(part, dice), placed(part.at).multiply(place).multiply(placed(CENTRE, part.turn)));
  }
  return whole;
}
