// What the canvases share.
import { clock } from "./words.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const styles = getComputedStyle(document.documentElement);

/** One of the style sheet's colours. @param {string} name */
const themed = (name) => styles.getPropertyValue(`--${name}`);

export const COLOURS = {
  night: themed("night"),
  panel: themed("panel"),
  raised: themed("raised"),
  line: themed("line"),
  ink: themed("ink"),
  dim: themed("dim"),
  gold: themed("gold"),
  likes: themed("likes"),
  dislikes: themed("dislikes"),
};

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

/** Draws round times along an axis. @param {Pen} pen @param {number} y @param {TimeAxis} axis */
export function ruler(pen, y, axis) {
  const least = (70 * (axis.to - axis.from)) / (axis.right - axis.left);
  const steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800].map((seconds) => seconds * 1000);
  const step = steps.find((step) => step >= least) ?? Math.ceil(least / 36e5) * 36e5;
  for (let time = Math.ceil(axis.from / step) * step; time < axis.to; time += step) {
    stroke(pen, COLOURS.line, [[axis.x(time), y - 6], [axis.x(time), y + 6]]);
    write(pen, COLOURS.dim, clock(time), axis.x(time) + 4, y);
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
