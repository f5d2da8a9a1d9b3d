// Places names and speech on the map. A label covers no actor and no other label. It is nearer to its own dot than to
// any other, or else a line leads to its dot.
import { COLOURS, clamp, stroke, write } from "./paint.js";

/** @import { Pen } from "./paint.js" */
/** @typedef {{x: number, y: number, size: number, isActor: boolean}} Dot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box its x and y are its middle */

/** Where a label is tried, from the dot: below, above, to the sides, and at the corners. */
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const [LABEL_WIDTH, BUBBLE_WIDTH, BUBBLE_LINES, LINE_HEIGHT] = [180, 170, 4, 13];

/** The point of a box that is nearest to a dot. @param {Box} box @param {Dot} dot */
function nearestIn({ x, y, width, height }, dot) {
  return [clamp(dot.x, x - width / 2, x + width / 2), clamp(dot.y, y - height / 2, y + height / 2)];
}

/** @param {Box} box @param {Dot} dot */
function gapTo(box, dot) {
  const [x, y] = nearestIn(box, dot);
  return Math.hypot(x - dot.x, y - dot.y) - dot.size;
}

export class Labels {
  /** @param {Pen} pen @param {Dot[]} dots @param {{width: number, height: number}} frame @param {Box[]} taken */
  constructor(pen, dots, frame, taken) {
    this.pen = pen;
    this.dots = dots;
    this.actors = dots.filter(({ isActor }) => isActor);
    this.frame = frame;
    this.taken = taken;
  }

  /**
   * @param {Dot} dot @param {number} width @param {number} height @param {number[]} gaps from the dot, to try
   * @param {(box: Box) => boolean} suits
   */
  #place(dot, width, height, gaps, suits, sides = SIDES) {
    const isFree = (/** @type {Box} */ { x, y }) =>
      x >= width / 2 && y >= height / 2 && x <= this.frame.width - width / 2 && y <= this.frame.height - height / 2 &&
      this.taken.every((it) => Math.abs(it.x - x) > (it.width + width) / 2 + 8 || Math.abs(it.y - y) > (it.height + height) / 2);
    for (const gap of gaps) {
      for (const [across, down] of sides) {
        const reach = (dot.size + gap) / Math.hypot(across, down);
        const box = { x: dot.x + across * (reach + width / 2), y: dot.y + down * (reach + height / 2), width, height };
        if (!isFree(box) || !suits(box)) continue;
        this.taken.push(box);
        return box;
      }
    }
    return undefined;
  }

  /** Writes the first of the texts for which there is room. @param {Dot} dot @param {string[]} texts @param {string} colour */
  name(dot, texts, colour) {
    const { pen } = this;
    const rivals = this.dots.filter((other) => other !== dot);
    const isUnder = (/** @type {Dot} */ prop) => dot.isActor && Math.hypot(prop.x - dot.x, prop.y - dot.y) < prop.size;
    // Rather than go without a name, an actor has it on a prop.
    const tries = (dot.isActor ? [true, false] : [true]).flatMap((mindsProps) => [
      ...texts.map((text) => ({ text, gaps: [4], isLed: false, mindsProps })),
      ...(dot.isActor ? texts.map((text) => ({ text, gaps: [16, 30, 48], isLed: true, mindsProps })) : []),
    ]);
    for (const { text, gaps, isLed, mindsProps } of tries) {
      const isPlain = (/** @type {Box} */ box) => rivals.every((other) =>
        (other.isActor ? gapTo(box, other) > 10 : !mindsProps || gapTo(box, other) > 5 || isUnder(other)));
      const width = Math.min(pen.measureText(text).width, LABEL_WIDTH);
      const box = this.#place(dot, width, LINE_HEIGHT, gaps, isPlain);
      if (!box) continue;
      if (isLed) this.#lead(dot, box, colour);
      Object.assign(pen, { strokeStyle: "#16131cb0", lineWidth: 3, lineJoin: "round" });
      return write(pen, colour, text, box.x, box.y, LABEL_WIDTH, true);
    }
  }

  /** @param {Dot} dot @param {string} words */
  speech(dot, words) {
    const [{ pen }, lines] = [this, [""]];
    for (const word of words.split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (longer !== word && lines.length < BUBBLE_LINES && pen.measureText(longer).width > BUBBLE_WIDTH) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    const width = Math.min(BUBBLE_WIDTH, Math.max(...lines.map((line) => pen.measureText(line).width))) + 12;
    const [height, above] = [lines.length * LINE_HEIGHT + 8, SIDES.toSorted((a, b) => a[1] - b[1])];
    const box = this.#place(dot, width, height, [10, 26, 48], (it) => this.actors.every((other) => gapTo(it, other) > 3), above) ??
      this.#place(dot, width, height, [10, 48], () => true, above);
    if (!box) return;
    this.#lead(dot, box, COLOURS.ink, 2);
    pen.fillStyle = COLOURS.ink;
    pen.beginPath();
    pen.roundRect(box.x - width / 2, box.y - height / 2, width, height, 7);
    pen.fill();
    lines.forEach((line, index) =>
      write(pen, COLOURS.night, line, box.x, box.y + 0.5 + (index - (lines.length - 1) / 2) * LINE_HEIGHT, BUBBLE_WIDTH));
  }

  /** @param {Dot} dot @param {Box} box @param {string} colour */
  #lead(dot, box, colour, thickness = 0.75) {
    const [x, y] = nearestIn({ ...box, width: box.width - 4 }, dot);
    const share = dot.size / Math.hypot(x - dot.x, y - dot.y);
    this.pen.lineWidth = thickness;
    stroke(this.pen, colour, [[dot.x + (x - dot.x) * share, dot.y + (y - dot.y) * share], [x, y]]);
  }
}
