// Who feels what for whom now, and how the chosen actor's feelings went.
import { COLOURS, TimeAxis, feelingColour, freshPen, nthColour, ruler, stroke, write } from "./paint.js";
import { actors, affectionAt, run } from "./run.js";
import { keepPainted, lookAt, view } from "./view.js";
import { addTips, byId, signed } from "./words.js";

/** @import { Change } from "./run.js" */

/** This many of an actor's strongest feelings have a colour and a name. */
const FOREMOST = 7;
const [MARGIN, HEADING] = [12, 28];

const matrix = byId("matrix", HTMLCanvasElement);
const chart = byId("history", HTMLCanvasElement);
const places = new Map(actors.map((actor, index) => [actor, index]));
const grid = { left: 0, top: 0, cell: 1 };
let whole = new TimeAxis(run.start, run.end, 0, 0);

function paintMatrix() {
  const { pen, width, height } = freshPen(matrix);
  write(pen, COLOURS.dim, "What each row feels for each column", MARGIN, HEADING / 2);
  const hasNames = (height - HEADING - 50) / actors.length >= 11;
  const [left, top] = hasNames ? [80, HEADING + 38] : [MARGIN, HEADING];
  const cell = Math.max(0, Math.min(40, Math.min(width - left - MARGIN, height - top - MARGIN) / actors.length));
  const side = cell > 6 ? cell - 1 : cell;
  Object.assign(grid, { left, top, cell });
  pen.fillStyle = COLOURS.night;
  pen.fillRect(left, top, cell * actors.length, cell * actors.length);
  actors.forEach((actor, row) => {
    for (const [other, changes] of actor.feelings) {
      const affection = affectionAt(changes, view.time);
      pen.globalAlpha = Math.abs(affection);
      pen.fillStyle = feelingColour(affection);
      pen.fillRect(left + (places.get(other) ?? 0) * cell, top + row * cell, side, side);
    }
    pen.globalAlpha = 1;
    if (!hasNames) return;
    write(pen, actor === view.actor ? COLOURS.gold : COLOURS.ink, actor.name, MARGIN, top + (row + 0.5) * cell, left - 18);
    pen.save();
    pen.translate(left + (row + 0.4) * cell, top - 6);
    pen.rotate(-Math.PI / 4);
    write(pen, COLOURS.dim, actor.name, 0, 0, 48);
    pen.restore();
  });
  pen.strokeStyle = COLOURS.gold;
  if (view.actor) pen.strokeRect(left, top + (places.get(view.actor) ?? 0) * cell, cell * actors.length, cell);
}

/** @param {Change[]} changes */
function strongest(changes) {
  return changes.reduce((most, [, value]) => Math.max(most, Math.abs(value)), 0);
}

function paintHistory() {
  const { pen, width, height } = freshPen(chart);
  const [top, bottom] = [HEADING + 4, height - 26];
  const y = (/** @type {number} */ affection) => top + ((1 - affection) / 2) * (bottom - top);
  whole = new TimeAxis(run.start, run.end, 62, width - 150);
  if (!view.actor) return;
  const feelings = [...view.actor.feelings].sort((a, b) => strongest(b[1]) - strongest(a[1]));
  const heading = feelings.length > 0 ? "'s Affection over the whole run" : " felt nothing for anyone";
  write(pen, COLOURS.dim, view.actor.name + heading, whole.left, HEADING / 2, width - whole.left);
  for (const level of [-1, -0.5, 0, 0.5, 1]) stroke(pen, COLOURS.line, [[whole.left, y(level)], [whole.right, y(level)]]);
  write(pen, COLOURS.likes, "likes", 8, y(1));
  write(pen, COLOURS.dislikes, "dislikes", 8, y(-1));
  ruler(pen, bottom + 14, whole);

  const lines = feelings.map(([other, changes], rank) => {
    const points = [[whole.left, y(affectionAt(changes, run.start))]];
    for (const [time, value] of changes) points.push([whole.x(time), y(value / 100)]);
    const steps = [...points, [whole.right, y(affectionAt(changes, run.end))]].flatMap((point, index, all) =>
      index > 0 ? [[point[0], all[index - 1][1]], point] : [point]);
    return { other, steps, now: affectionAt(changes, view.time), colour: nthColour(rank) };
  });
  for (const { steps } of lines.slice(FOREMOST)) stroke(pen, "#a59cb533", steps);
  pen.lineWidth = 2;
  lines.slice(0, FOREMOST).sort((a, b) => b.now - a.now).forEach(({ other, steps, now, colour }, index) => {
    stroke(pen, colour, steps);
    write(pen, colour, `${signed(now)}  ${other.name}`, whole.right + MARGIN, top + 6 + index * 18, 130);
  });
  pen.lineWidth = 1;
  stroke(pen, COLOURS.gold, [[whole.x(view.time), top], [whole.x(view.time), bottom]]);
}

/** @param {number} x @param {number} y */
function pairAt(x, y) {
  const [actor, other] = [y - grid.top, x - grid.left].map((offset) => actors[Math.floor(offset / grid.cell)]);
  return { actor, other };
}

export function startRelationships() {
  keepPainted(matrix, paintMatrix);
  keepPainted(chart, paintHistory);
  addTips(matrix, (x, y) => {
    const { actor, other } = pairAt(x, y);
    if (!actor || !other || actor === other) return undefined;
    const [there, back] = [actor.feelings.get(other), other.feelings.get(actor)].map((changes) =>
      signed(affectionAt(changes, view.time)));
    return `${actor.name} for ${other.name}: ${there}, and in return ${back}`;
  });
  matrix.addEventListener("pointerdown", (event) => {
    const { actor, other } = pairAt(event.offsetX, event.offsetY);
    view.toward = other;
    lookAt(view.time, actor);
  });
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    chart.addEventListener(type, (event) => event.buttons === 1 && lookAt(whole.time(event.offsetX)));
  }
}
