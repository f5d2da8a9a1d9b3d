// A lane of Goals for each actor, and one for each of its layers. Only the lanes and the time in view are drawn.
import { COLOURS, TimeAxis, clamp, freshPen, ruler, stroke, write } from "./paint.js";
import { colourOf, lanes, run, skips, spansBegun, titleOf } from "./run.js";
import { keepPainted, lookAt, refresh, view } from "./view.js";
import { addTips, byId, clock, counted, lengthOf } from "./words.js";

/** @import { Pen } from "./paint.js" */
/** @import { Lane, Span } from "./run.js" */

const [LANE, HEAD, NAMES] = [24, 22, 110];
/** The tip of a skip names this many behaviours. */
const MOST_DONE = 5;

const scroller = byId("timelines", HTMLElement);
const timeline = byId("timeline", HTMLCanvasElement);
let shown = new TimeAxis(run.start, run.end, NAMES, NAMES);
/** The view that was last scrolled to. Until it changes, the user can scroll away freely. */
let followed = { time: NaN, span: NaN, actor: view.actor };

/** @param {number} width */
function follow(width) {
  const span = Math.min(Number(byId("span", HTMLSelectElement).value), run.end - run.start);
  const isLost = view.time !== followed.time && (view.time < shown.from || view.time > shown.from + span);
  const from = clamp(isLost || span !== followed.span ? view.time - span / 4 : shown.from, run.start, run.end - span);
  shown = new TimeAxis(from, from + span, NAMES, width - 10);
  if (view.actor && view.actor !== followed.actor) {
    const top = lanes.indexOf(view.actor.lanes[0]) * LANE;
    scroller.scrollTop = clamp(scroller.scrollTop, top + LANE + HEAD - scroller.clientHeight, top);
  }
  followed = { time: view.time, span, actor: view.actor };
}

/** A span's left and right edges, with a minimum width. @param {Span} span */
function edges(span) {
  const left = Math.max(shown.x(span.start), shown.left);
  return [left, Math.max(Math.min(shown.x(span.end) - 1, shown.right), left + 1)];
}

/** @param {Span} span */
function isInView(span) {
  return span.end >= shown.from && span.start <= shown.to;
}

/** @param {Lane} lane */
function spansInView(lane) {
  return lane.spans.slice(Math.max(0, spansBegun(lane, shown.from - 1) - 1), spansBegun(lane, shown.to)).filter(isInView);
}

function skipsInView() {
  return skips.filter(({ time }) => time >= shown.from && time <= shown.to);
}

/** @param {Pen} pen @param {Lane} lane @param {number} top @param {number} width */
function paintLane(pen, lane, top, width) {
  const { actor, layer } = lane;
  if (actor === view.actor) {
    pen.fillStyle = COLOURS.raised;
    pen.fillRect(0, top, width, LANE);
  }
  if (layer === null) write(pen, actor === view.actor ? COLOURS.gold : COLOURS.ink, actor.name, 12, top + LANE / 2, NAMES - 20);
  else write(pen, COLOURS.dim, layer, 24, top + LANE / 2, NAMES - 32);
  const spans = spansInView(lane);
  for (const span of spans) {
    const [{ goal }, [left, right]] = [span, edges(span)];
    pen.fillStyle = colourOf(goal.behaviour);
    pen.fillRect(left, top + 3, right - left, LANE - 6);
    if (right - left > 26) write(pen, COLOURS.night, goal.behaviour, left + 4, top + LANE / 2, right - left - 7);
    if (goal.outcome === "failed") {
      pen.fillStyle = "#ff4040";
      pen.fillRect(left, top + LANE - 5, right - left, 3);
    }
  }
  // A Goal that is put aside goes on as a strip above the one that runs.
  for (const pause of lane.pauses.filter(isInView)) {
    const [left, right] = edges(pause);
    pen.fillStyle = COLOURS.night;
    pen.fillRect(left, top + 3, right - left, 4);
    pen.fillStyle = colourOf(pause.goal.behaviour);
    pen.fillRect(left - 1, top + 3, right - left + 2, 3);
  }
  pen.strokeStyle = "#fff";
  for (const [left, right] of spans.filter(({ goal }) => goal === view.goal).map(edges)) {
    pen.strokeRect(left - 1, top + 2, right - left + 2, LANE - 4);
  }
}

/** @param {Pen} pen @param {number} height */
function paintSkips(pen, height) {
  for (const { time, length } of skipsInView()) {
    const [x, label] = [shown.x(time), `+${clock(length)} skipped`];
    const width = pen.measureText(label).width + 8;
    const left = Math.min(x, shown.right - width);
    pen.setLineDash([4, 3]);
    stroke(pen, COLOURS.ink, [[x, HEAD], [x, height]]);
    pen.setLineDash([]);
    pen.fillStyle = COLOURS.ink;
    pen.fillRect(left, 3, width, HEAD - 5);
    write(pen, COLOURS.night, label, left + 4, HEAD / 2 + 1);
  }
}

/** @param {number} x @param {number} y */
function skipTip(x, y) {
  const skip = skipsInView().findLast(({ time }) => x >= shown.x(time) - 3 && x <= shown.x(time) + (y <= HEAD ? 90 : 3));
  if (!skip) return undefined;
  const total = skip.done.reduce((sum, { count }) => sum + count, 0);
  const most = skip.done.slice(0, MOST_DONE).map(({ behaviour, count }) => `${behaviour} ×${count}`);
  const list = total > 0 ? `: ${most.join(", ")}${skip.done.length > MOST_DONE ? ", …" : ""}` : "";
  return `${clock(skip.length)} skipped, with ${counted(total, "Goal")} done${list}`;
}

function paintTimeline() {
  timeline.style.height = `${scroller.clientHeight}px`;
  const { pen, width, height } = freshPen(timeline);
  follow(width);
  const first = Math.floor(scroller.scrollTop / LANE);
  pen.lineWidth = 2;
  lanes.slice(first, first + Math.ceil(height / LANE) + 1).forEach((lane, index) => {
    paintLane(pen, lane, HEAD + (first + index) * LANE - scroller.scrollTop, width);
  });
  pen.lineWidth = 1;
  pen.clearRect(0, 0, width, HEAD);
  ruler(pen, HEAD / 2, shown);
  paintSkips(pen, height);
  const now = shown.x(view.time);
  if (now >= shown.left) stroke(pen, COLOURS.gold, [[now, 0], [now, height]]);
}

/** @param {number} x @param {number} y */
function laneAt(x, y) {
  /** @type {Lane | undefined} */
  const lane = y > HEAD ? lanes[Math.floor((y - HEAD + scroller.scrollTop) / LANE)] : undefined;
  const isNear = (/** @type {number} */ slack) => (/** @type {Span} */ span) =>
    x >= edges(span)[0] - slack && x <= edges(span)[1] + slack;
  const isOnStrip = (y - HEAD + scroller.scrollTop) % LANE < 7;
  const pauses = lane && isOnStrip ? lane.pauses.filter(isInView).reverse() : [];
  const spans = lane && x >= NAMES ? [...pauses, ...spansInView(lane)] : [];
  return { actor: lane?.actor, span: spans.find(isNear(0)) ?? spans.find(isNear(2)) };
}

export function startTimeline() {
  byId("lanes", HTMLElement).style.height = `${HEAD + lanes.length * LANE}px`;
  keepPainted(scroller, paintTimeline);
  byId("span", HTMLSelectElement).addEventListener("change", refresh);
  scroller.addEventListener("scroll", refresh);
  addTips(timeline, (x, y) => {
    const goal = laneAt(x, y).span?.goal;
    return skipTip(x, y) ?? (goal && `${titleOf(goal)}, ${lengthOf(goal)}, ${goal.outcome}`);
  });
  timeline.addEventListener("pointerdown", ({ offsetX: x, offsetY: y }) => {
    const { actor, span } = laneAt(x, y);
    const time = x < NAMES ? view.time : shown.time(x);
    lookAt(span ? clamp(time, span.start, span.end) : time, actor, span?.goal);
  });
  timeline.addEventListener("pointermove", ({ offsetX: x, offsetY: y, buttons }) => {
    if (buttons === 1 && y <= HEAD) lookAt(clamp(shown.time(x), shown.from, shown.to));
  });
  timeline.addEventListener("wheel", (event) => {
    const across = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(across) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    shown = new TimeAxis(shown.time(NAMES + across), shown.time(shown.right + across), NAMES, shown.right);
    refresh();
  });
}
