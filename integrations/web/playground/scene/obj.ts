// Reads an OBJ level for drawing. three's loader would not keep the faces of each box together.
import type { Point } from "drama-princess";
import { Box3, Color, SRGBColorSpace, Vector3 } from "three";

/** The faces that follow one list of corners. */
export interface Solid {
  /** The name of the OBJ object that it is part of. */
  name: string;
  colour: Color;
  faces: Point[][];
  box: Box3;
}

function statements(text: string): string[][] {
  return text.split(/[\r\n]+/).map((line) => line.split("#")[0].trim().split(/\s+/));
}

function readColours(mtl: string): Map<string, Color> {
  const colours = new Map<string, Color>();
  let material = "";
  for (const [word, ...rest] of statements(mtl)) {
    const [red, green, blue] = rest.map(Number);
    if (word === "newmtl") material = rest.join(" ");
    if (word === "Kd") colours.set(material, new Color().setRGB(red, green, blue, SRGBColorSpace));
  }
  return colours;
}

export function readSolids(obj: string, mtl: string): Solid[] {
  const [colours, corners, solids] = [readColours(mtl), [] as Point[], [] as Solid[]];
  let [name, material, hasNewCorners] = ["", "", true];
  for (const [word, ...rest] of statements(obj)) {
    if (word === "o") name = rest.join(" ");
    if (word === "usemtl") material = rest.join(" ");
    if (word === "v") corners.push([Number(rest[0]), Number(rest[1]), Number(rest[2])]);
    hasNewCorners ||= ["o", "usemtl", "v"].includes(word);
    if (word !== "f") continue;
    if (hasNewCorners) solids.push({ name, colour: colours.get(material) ?? new Color("#b9b2a6"), faces: [], box: new Box3() });
    hasNewCorners = false;
    const face = rest.map((it) => parseInt(it)).map((number) => corners.at(number > 0 ? number - 1 : number) ?? ([0, 0, 0] as const));
    const solid = solids[solids.length - 1];
    solid.faces.push(face);
    for (const corner of face) solid.box.expandByPoint(new Vector3(...corner));
  }
  return solids;
}
