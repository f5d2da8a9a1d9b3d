// Draws what does not move: one floor of the level over those below it, obstacles, links and doors.
import { fill, stroke } from "./paint.js";
import { isOn } from "./sorted.js";

/** @import { Camera } from "./camera.js" */
/** @import { Floors } from "./floors.js" */
/** @import { Pen } from "./paint.js" */
/** @import { View } from "./view.js" */

/** @param {Pen} pen @param {View} view @param {Camera} camera @param {Floors} floors @param {number} floor */
export function paintGround(pen, { run, time }, camera, floors, floor) {
  const box = (/** @type {string} */ colour, /** @type {number[][]} */ corners, least = 0) => {
    const [[left, top], [right, bottom]] = corners.map(([x, z]) => camera.onScreen(x, z));
    const [width, height] = [Math.max(right - left, least), Math.max(bottom - top, least)];
    pen.fillStyle = colour;
    pen.fillRect((left + right - width) / 2, (top + bottom - height) / 2, width, height);
  };
  box(floors.patches.length > 0 ? "#191d1d" : "#232b2a", camera.extent);
  for (const isShown of [false, true]) {
    const colour = !isShown ? "#222a29" : floor > 0 ? "#4a4a3c" : "#303f3b";
    for (const { corners, min, max, floor: own } of floors.patches) {
      if (isShown ? own !== floor : own >= floor) continue;
      const [[left, top], [right, bottom]] = [min, max].map(([x, , z]) => camera.onScreen(x, z));
      if (right < 0 || bottom < 0 || left > camera.width || top > camera.height) continue;
      if (Math.max(right - left, bottom - top) < 3) {
        box(colour, [[min[0], min[2]], [max[0], max[2]]], 1);
        continue;
      }
      fill(pen, colour, corners.map(([x, , z]) => camera.onScreen(x, z)));
      // Without an outline, hairlines show between the polygons.
      pen.closePath();
      pen.strokeStyle = colour;
      pen.stroke();
    }
  }
  for (const ends of run.setting.links ?? []) stroke(pen, "#394644", ends.map(([x, z]) => camera.onScreen(x, z)));
  for (const corners of run.setting.obstacles ?? []) box("#46574f", corners);
  for (const { min, max, turns } of run.doors) {
    if (floors.floorAt({ x: (min[0] + max[0]) / 2, y: min[1] + 0.5, z: (min[2] + max[2]) / 2 }) !== floor) continue;
    box(isOn(turns, time) ? "#c08f5c" : "#c08f5c44", [[min[0], min[2]], [max[0], max[2]]], 3);
  }
}
