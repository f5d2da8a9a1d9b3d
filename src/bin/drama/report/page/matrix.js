// Who feels what for whom now.
import { COLOURS, feelingColour, freshPen, write } from "./paint.js";
import { Panel } from "./panel.js";
import { canvasFor, signed } from "./words.js";

/** @import { View } from "./view.js" */

/** @param {HTMLElement} container @param {View} view */
export function mountMatrix(container, view) {
  const [margin, heading] = [12, 28];
  const [{ actors }, canvas] = [view.run, canvasFor("What each actor feels for each other")];
  const panel = new Panel(container, view, "matrix", canvas);
  const grid = { left: 0, top: 0, cell: 1 };

  panel.onPaint(() => {
    const { pen, width, height } = freshPen(canvas);
    const places = new Map(actors.map((actor, index) => [actor, index]));
    write(pen, COLOURS.dim, "What each row feels for each column", margin, heading / 2, width - margin);
    const hasNames = Math.min(height - heading - 50, width - 80 - margin) / actors.length >= 11;
    const [left, top] = hasNames ? [80, heading + 38] : [margin, heading];
    const cell = Math.max(0, Math.min(40, Math.min(width - left - margin, height - top - margin) / actors.length));
    const side = cell > 6 ? cell - 1 : cell;
    Object.assign(grid, { left, top, cell });
    pen.fillStyle = COLOURS.night;
    pen.fillRect(left, top, cell * actors.length, cell * actors.length);
    actors.forEach((actor, row) => {
      for (const other of actor.feelings.keys()) {
        const affection = actor.affectionAt(other, view.time);
        pen.globalAlpha = Math.abs(affection);
        pen.fillStyle = feelingColour(affection);
        pen.fillRect(left + (places.get(other) ?? 0) * cell, top + row * cell, side, side);
      }
      pen.globalAlpha = 1;
      if (!hasNames) return;
      write(pen, actor === view.actor ? COLOURS.gold : COLOURS.ink, actor.name, margin, top + (row + 0.5) * cell, left - 18);
      pen.save();
      pen.translate(left + (row + 0.4) * cell, top - 6);
      pen.rotate(-Math.PI / 4);
      write(pen, COLOURS.dim, actor.name, 0, 0, 48);
      pen.restore();
    });
    pen.strokeStyle = COLOURS.gold;
    if (view.actor) pen.strokeRect(left, top + (places.get(view.actor) ?? 0) * cell, cell * actors.length, cell);
  });

  const pairAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    [y - grid.top, x - grid.left].map((offset) => actors[Math.floor(offset / grid.cell)]);
  panel.addTips(canvas, (x, y) => {
    const [actor, other] = pairAt(x, y);
    if (!actor || !other || actor === other) return undefined;
    const [there, back] = [actor.affectionAt(other, view.time), other.affectionAt(actor, view.time)].map(signed);
    return `${actor.name} for ${other.name}: ${there}, and in return ${back}`;
  });
  canvas.addEventListener("click", (event) => {
    const [actor, other] = pairAt(event.offsetX, event.offsetY);
    view.toward = other;
    view.lookAt(view.time, actor);
  });
  return panel;
}
