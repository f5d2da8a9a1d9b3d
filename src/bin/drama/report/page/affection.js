// How the chosen actor's feelings went, with a line for everyone that it has felt anything for.
import { timeOf } from "./clocks.js";
import { towardOf } from "./opinion.js";
import { COLOURS, TimeAxis, circle, freshPen, hourRuler, nthColour, ruler, stroke, write } from "./paint.js";
import { Panel } from "./panel.js";
import { button, canvasFor, element, signed, swatch } from "./words.js";

/** @import { Member } from "./member.js" */
/** @import { View } from "./view.js" */

const STANDINGS = new Map([
  ["friendship", { sign: "♥", words: "becomes a friend" }],
  ["break_up", { sign: "×", words: "is a friend no more" }],
  ["feud", { sign: "▼", words: "becomes a foe" }],
]);

/** @param {HTMLElement} container @param {View} view */
export function mountAffection(container, view) {
  const { run } = view;
  const [canvas, heading, legend] = [canvasFor("Affection over time"), element("span", ""), element("div", "legend")];
  const key = element("span", "key", "♥ friend  × break-up  ▼ foe");
  const panel = new Panel(container, view, "affection", element("p", "dim heading", heading, key), element("div", "plot", canvas), legend);
  let [axis, top, bottom] = [new TimeAxis(run.start, run.end, 0, 0), 0, 0];
  /** @type {Map<Member, {entry: HTMLElement, value: HTMLElement}>} */
  let entries = new Map();
  const y = (/** @type {number} */ affection) => top + ((1 - affection) / 2) * (bottom - top);
  const colourOf = (/** @type {Member} */ other) => nthColour(run.actors.indexOf(other));
  const marksOf = (/** @type {Member} */ actor) => [...actor.feelings].flatMap(([other, { standings }]) =>
    standings.map(({ time, event }) => ({ other, time, ...STANDINGS.get(event), x: axis.x(time), y: y(actor.affectionAt(other, time)) })));

  panel.onChange(() => [view.actor, view.actor?.feelings.size], () => {
    const { actor } = view;
    heading.textContent = !actor ? "" : actor.feelings.size > 0 ? `${actor.name}'s Affection` : `${actor.name} has felt nothing for anyone`;
    entries = new Map([...(actor?.feelings.keys() ?? [])].map((other) => {
      const choose = () => {
        view.toward = other;
        view.refresh();
      };
      const value = element("span", "");
      return [other, { entry: button("", choose, swatch(colourOf(other)), value, ` ${other.name}`), value }];
    }));
    legend.replaceChildren(...[...entries.values()].map(({ entry }) => entry));
  });
  panel.onPaint(() => {
    const [{ pen, width, height }, { actor, time }, chosen] = [freshPen(canvas), view, towardOf(view)];
    [axis, top, bottom] = [new TimeAxis(run.start, run.end, 46, width - 10), 10, height - (run.mainClock ? 44 : 28)];
    for (const level of [-1, -0.5, 0, 0.5, 1]) {
      stroke(pen, level === 0 ? "#5c546e" : COLOURS.line, [[axis.left, y(level)], [axis.right, y(level)]]);
      write(pen, level > 0 ? COLOURS.likes : level < 0 ? COLOURS.dislikes : COLOURS.dim, level === 0 ? "0" : signed(level).slice(0, -1), 10, y(level));
    }
    ruler(pen, bottom + 16, axis);
    if (run.mainClock) {
      write(pen, COLOURS.dim, run.mainClock.name, 10, bottom + 32, axis.left - 12);
      hourRuler(pen, bottom + 32, axis, run.mainClock);
    }
    if (!actor) return;
    for (const [other, { changes }] of [...actor.feelings].sort(([a], [b]) => Number(a === chosen) - Number(b === chosen))) {
      let level = y(actor.affectionAt(other, run.start));
      const points = [[axis.left, level]];
      for (const change of changes) points.push([axis.x(change.time), level], [axis.x(change.time), level = y(change.value)]);
      Object.assign(pen, other === chosen ? { lineWidth: 3, globalAlpha: 1 } : { lineWidth: 1.25, globalAlpha: entries.size > 12 ? 0.5 : 0.8 });
      stroke(pen, colourOf(other), [...points, [axis.right, level]]);
    }
    Object.assign(pen, { lineWidth: 1, globalAlpha: 1, textAlign: "center" });
    stroke(pen, COLOURS.gold, [[axis.x(time), top], [axis.x(time), bottom]]);
    for (const mark of marksOf(actor)) {
      pen.fillStyle = colourOf(mark.other);
      circle(pen, mark.x, mark.y, 7);
      pen.fill();
      write(pen, COLOURS.night, mark.sign ?? "", mark.x, mark.y + 0.5);
    }
    for (const [other, { entry, value }] of entries) {
      const affection = actor.affectionAt(other, time);
      if (value.textContent !== signed(affection)) value.textContent = signed(affection);
      entry.style.order = String(Math.round(-100 * affection));
      entry.classList.toggle("own", other === chosen);
    }
  });

  /** The mark or the line that is nearest. @param {number} x @param {number} down */
  function nearest(x, down) {
    const { actor } = view;
    if (!actor || x < axis.left - 7 || x > axis.right + 7) return undefined;
    const mark = marksOf(actor).findLast((it) => Math.hypot(it.x - x, it.y - down) <= 8);
    const time = mark?.time ?? Math.max(run.start, Math.min(axis.time(x), run.end));
    const gap = (/** @type {Member} */ other) => Math.abs(y(actor.affectionAt(other, time)) - down);
    const other = mark?.other ?? [...actor.feelings.keys()].sort((a, b) => gap(a) - gap(b)).at(0);
    return other && { other, time, value: actor.affectionAt(other, time), words: mark?.words, isHit: gap(other) < 12 };
  }

  panel.addTips(canvas, (x, down) => {
    const it = nearest(x, down);
    return it && `${it.other.name}${it.words ? ` ${it.words}` : ""}: ${signed(it.value)} at ${timeOf(run, it.time)}`;
  });
  canvas.addEventListener("click", ({ offsetX: x, offsetY: down }) => {
    const it = nearest(x, down);
    if (it?.isHit) view.toward = it.other;
    view.lookAt(it?.time ?? axis.time(x));
  });
  canvas.addEventListener("pointermove", (event) => event.buttons === 1 && view.lookAt(axis.time(event.offsetX)));
  return panel;
}
