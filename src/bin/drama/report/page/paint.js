// What the canvases share.
import { clock } from "./words.js";

/** @import { WorldClock } from "./clocks.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const COLOURS = {
  night: "#16131c",
  panel: "#201c29",
  raised: "#2c2738",
  line: "#3a3448",
  ink: "#f1ebe0",
  dim: "#a59cb5",
  gold: "#ffd166",
  likes: "#ff6fa8",
  dislikes: "#58a6ff",
  failed: "#ff5a52",
};

/** Hands the colours to the style sheets. @param {HTMLElement} root */
export function applyColours(root) {
  for (const [name, colour] of Object.entries(COLOURS)) root.style.setProperty(`--${name}`, colour);
}

/** Neighbours in a list get hues that are far apart. @param {number} index */
export function nthColour(index) {
  return `hsl(${(20 + index * 137.508) % 360} ${[62, 48, 70][index % 3]}% ${[68, 60, 76][index % 3]}%)`;
}

/** @param {number} affection */
export function feelingColour(affection) {
  return affection > 0 ? COLOURS.likes : COLOURS.dislikes;
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** Clears a canvas, sharp on any screen. @param {HTMLCanvasElement} canvas */
export function freshPen(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

/** @param {Pen} pen @param {string} colour @param {number[][]} points */
export function stroke(pen, colour, points) {
  pen.strokeStyle = colour;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @param {Pen} pen @param {string} colour @param {number[][]} points */
export function fill(pen, colour, points) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Cuts a text that is wider than `room`.
 * @param {Pen} pen @param {string} colour @param {string} text @param {number} x @param {number} y
 */
export function write(pen, colour, text, x, y, room = 400, isOutlined = false) {
  const { width } = pen.measureText(text);
  const fitting = Math.floor((text.length * room) / width) - 2;
  if (width > room && fitting < 2) return;
  const shown = width > room ? `${text.slice(0, fitting)}…` : text;
  if (isOutlined) pen.strokeText(shown, x, y, room);
  pen.fillStyle = colour;
  pen.fillText(shown, x, y, room);
}

/** @param {Pen} pen @param {string} colour @param {string} text @param {number} x @param {number} y @param {TimeAxis} axis */
function tick(pen, colour, text, x, y, axis) {
  stroke(pen, COLOURS.line, [[x, y - 6], [x, y + 6]]);
  if (x + pen.measureText(text).width <= axis.right + 4) write(pen, colour, text, x + 4, y);
}

/** Draws round times along an axis. @param {Pen} pen @param {number} y @param {TimeAxis} axis */
export function ruler(pen, y, axis) {
  const least = axis.time(60) - axis.time(0);
  const steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800].map((seconds) => seconds * 1000);
  const step = steps.find((step) => step >= least) ?? Math.ceil(least / 36e5) * 36e5;
  for (let time = Math.ceil(axis.from / step) * step; time < axis.to; time += step) {
    tick(pen, COLOURS.dim, clock(time), axis.x(time), y, axis);
  }
}

/** Draws the round hours of one of the world's clocks. @param {Pen} pen @param {number} y @param {TimeAxis} axis @param {WorldClock} world */
export function hourRuler(pen, y, axis, world) {
  const least = ((axis.time(52) - axis.time(0)) * world.hours) / world.period;
  const steps = [1 / 60, 1 / 12, 1 / 6, 0.25, 0.5, 1, 2, 3, 6, 12];
  const step = steps.find((step) => step >= least) ?? Math.ceil(least / world.hours) * world.hours;
  let last = -Infinity;
  for (const { time, face } of world.marks(axis.from, axis.to, step)) {
    // After a jump, the next hour may come at once.
    if (axis.x(time) - last < 42) continue;
    last = axis.x(time);
    tick(pen, COLOURS.ink, face, last, y, axis);
  }
}

/** A stretch of time, laid out from left to right. */
export class TimeAxis {
  /** @param {number} from @param {number} to @param {number} left @param {number} right */
  constructor(from, to, left, right) {
    this.from = from;
    this.to = Math.max(to, from + 1);
    this.left = left;
    this.right = Math.max(right, left + 1);
  }

  /** @param {number} time */
  x(time) {
    return this.left + ((time - this.from) / (this.to - this.from)) * (this.right - this.left);
  }

  /** @param {number} x */
  time(x) {
    return this.from + ((x - this.left) / (this.right - this.left)) * (this.to - this.from);
  }
}
