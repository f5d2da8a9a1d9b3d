// A lane of Goals for each actor, and one for each of its layers. Only the lanes and the time in view are drawn.
import { COLOURS, TimeAxis, clamp, fill, freshPen, hourRuler, ruler, stroke, write } from "./paint.js";
import { Panel } from "./panel.js";
import { countUntil, during } from "./sorted.js";
import { canvasFor, clock, counted, element, lengthOf, picker, setOptions } from "./words.js";

/** @import { Goal, Lane, Span } from "./member.js" */
/** @import { Pen } from "./paint.js" */
/** @import { View } from "./view.js" */

const [LANE, RULER, NAMES] = [24, 22, 110];
/** The tip of a skip names this many behaviours. */
const MOST_DONE = 5;
/** Lines are marked only while a second is at least this many pixels wide. */
const SPEECH_SCALE = 0.7;
const SPANS = [["30000", "30 s"], ["120000", "2 min"], ["600000", "10 min"], ["Infinity", "Whole run"]];

/** The left and right edges, with a minimum width. @param {TimeAxis} axis @param {number} start @param {number} end */
function edges(axis, start, end) {
  const left = Math.max(axis.x(start), axis.left);
  return [left, Math.max(Math.min(axis.x(end) - 1, axis.right), left + 1)];
}

/** @param {TimeAxis} axis @param {Span} span */
const spanEdges = (axis, { start, end, goal }) => edges(axis, start, Math.min(end, goal.end));

/** @param {TimeAxis} axis @param {Lane} lane */
function inView({ from, to }, { spans, pauses, failures }) {
  const isInView = (/** @type {Span} */ { start, end }) => end >= from && start <= to;
  const [first, last] = [from - 1, to].map((time) => countUntil(spans, time, ({ start }) => start));
  return {
    spans: spans.slice(Math.max(0, first - 1), last).filter(isInView),
    pauses: pauses.filter(isInView),
    failures: during(failures, from, to),
  };
}

/** A Goal's bar, with a strip for each behaviour that it calls. @param {Pen} pen @param {TimeAxis} axis @param {Span} span @param {number} top */
function paintSpan(pen, axis, span, top) {
  const [{ goal }, [left, right]] = [span, spanEdges(axis, span)];
  const { run } = goal.actor;
  pen.fillStyle = run.colourOf(goal.behaviour);
  pen.fillRect(left, top + 3, right - left, LANE - 6);
  if (right - left < 8) return;
  let room = right - left;
  for (const { time, end, behaviour, depth } of goal.steps) {
    const [from, to] = [Math.max(time, span.start), Math.min(end, span.end, run.end)];
    if (depth > 1 || to <= Math.max(from, axis.from) || from > axis.to) continue;
    // A track is mostly its steps, so there they take the bar's place.
    const [[start, stop], isTrack] = [edges(axis, from, to), goal.source === "cutscene"];
    const height = isTrack ? LANE - 10 : 3;
    pen.fillStyle = COLOURS.night;
    pen.fillRect(start, top + LANE - 4 - height, stop - start + 1, height + 1);
    pen.fillStyle = run.colourOf(behaviour);
    pen.fillRect(start, top + LANE - 3 - height, stop - start, height);
    if (!isTrack) continue;
    room = Math.min(room, start - left);
    if (stop - start > 26) write(pen, COLOURS.night, behaviour, start + 4, top + LANE / 2 + 2, stop - start - 7);
  }
  const label = span === goal.turns[0] ? goal.behaviour : `${goal.behaviour}, resumed`;
  if (room > 26) write(pen, COLOURS.night, label, left + 4, top + LANE / 2, room - 7);
}

/** @param {Pen} pen @param {View} view @param {TimeAxis} axis @param {Lane} lane @param {number} top */
function paintLane(pen, view, axis, lane, top) {
  const [{ actor, layer }, { spans, pauses, failures }] = [lane, inView(axis, lane)];
  if (actor === view.actor) {
    pen.fillStyle = COLOURS.raised;
    pen.fillRect(0, top, axis.right + 10, LANE);
  }
  if (layer === null) write(pen, actor === view.actor ? COLOURS.gold : COLOURS.ink, actor.name, 12, top + LANE / 2, axis.left - 16);
  else write(pen, COLOURS.dim, `└ ${layer}`, 14, top + LANE / 2, axis.left - 18);
  for (const span of spans) paintSpan(pen, axis, span, top);
  // A Goal that is put aside goes on as a strip above the one that runs.
  for (const pause of pauses) {
    const [left, right] = spanEdges(axis, pause);
    pen.fillStyle = COLOURS.night;
    pen.fillRect(left, top + 3, right - left, 4);
    pen.fillStyle = view.run.colourOf(pause.goal.behaviour);
    pen.fillRect(left - 1, top + 3, right - left + 2, 3);
  }
  pen.fillStyle = "#fff";
  for (const { time, end } of layer === null && axis.x(1000) - axis.x(0) > SPEECH_SCALE ? during(actor.lines, axis.from, axis.to) : []) {
    const [left, right] = edges(axis, time, Math.min(end, view.run.end));
    pen.fillRect(left, top + LANE - 2, Math.max(2, right - left), 2);
  }
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 2 });
  for (const span of [...spans, ...pauses].filter(({ goal }) => goal === view.goal)) {
    const [left, right] = spanEdges(axis, span);
    pen.strokeRect(left - 1, top + 2, right - left + 2, spans.includes(span) ? LANE - 4 : 5);
  }
  pen.lineWidth = 1;
  // A failure may take no time, so its mark has a size of its own.
  for (const { time, goal } of failures) {
    const x = axis.x(time);
    fill(pen, COLOURS.failed, [[x - 5, top + 1], [x + 5, top + 1], [x, top + 12]]);
    pen.closePath();
    pen.strokeStyle = goal === view.goal ? "#fff" : COLOURS.night;
    pen.stroke();
  }
}

/** @param {Goal} goal @param {number} time */
function goalTip(goal, time) {
  const steps = goal.stepsAt(time).map(({ behaviour }) => ` › ${behaviour}`).join("");
  return `${goal.title}${steps}, ${lengthOf(goal)}, ${goal.outcome}${goal.ending?.cause ? `: ${goal.ending.cause}` : ""}`;
}

/** @param {HTMLElement} container @param {View} view */
export function mountTimeline(container, view) {
  const { run } = view;
  const head = run.mainClock ? 2 * RULER - 4 : RULER;
  const [canvas, spanList] = [canvasFor("Each actor's Goals over time"), picker("Time in view", () => view.refresh())];
  const sheet = element("div", "sheet", canvas);
  const scroller = element("div", "scroller", sheet);
  const panel = new Panel(container, view, "timeline", scroller, spanList);
  let shown = new TimeAxis(run.start, run.end, NAMES, NAMES);
  /** @type {Lane[]} */
  let lanes = [];
  /** The view that was last scrolled to. Until it changes, the user can scroll away freely. @type {{time: number, span: number, lane?: Lane, top: number}} */
  let followed = { time: NaN, span: NaN, top: 0 };

  /** @param {number} width */
  function follow(width) {
    const span = Math.min(Number(spanList.value), run.end - run.start);
    const isLost = view.time !== followed.time && (view.time < shown.from || view.time > shown.from + span);
    const from = clamp(isLost || span !== followed.span ? view.time - span / 4 : shown.from, run.start, run.end - span);
    shown = new TimeAxis(from, from + span, width < 480 ? 84 : NAMES, width - 10);
    // A layer has a lane only while it has a Goal in view.
    lanes = run.actors.flatMap((actor) => actor.lanes).filter((it) =>
      it.layer === null || it === view.goal?.lane || inView(shown, it).spans.length > 0);
    sheet.style.height = `${head + lanes.length * LANE}px`;
    const lane = view.goal?.lane ?? view.actor?.main;
    const top = lane ? lanes.indexOf(lane) * LANE : 0;
    // The chosen lane keeps its place when layers above it come and go.
    if (lane === followed.lane && top !== followed.top) scroller.scrollTop += top - followed.top;
    if (lane !== followed.lane) {
      const room = scroller.clientHeight - head;
      if (top < scroller.scrollTop || top + LANE > scroller.scrollTop + room) scroller.scrollTop = top - LANE * Math.floor(room / LANE / 3);
    }
    followed = { time: view.time, span, lane, top };
  }

  /** @param {Pen} pen @param {number} height */
  function paintSkips(pen, height) {
    for (const { time, length } of during(run.skips, shown.from, shown.to)) {
      const [x, label] = [shown.x(time), `+${clock(length)} skipped`];
      const width = pen.measureText(label).width + 8;
      const left = Math.min(x, shown.right - width);
      pen.setLineDash([4, 3]);
      stroke(pen, COLOURS.ink, [[x, RULER], [x, height]]);
      pen.setLineDash([]);
      pen.fillStyle = COLOURS.ink;
      pen.fillRect(left, 3, width, RULER - 5);
      write(pen, COLOURS.night, label, left + 4, RULER / 2 + 1);
    }
  }

  /** @param {number} x @param {number} y */
  function skipTip(x, y) {
    const isThere = (/** @type {{time: number}} */ { time }) => x >= shown.x(time) - 3 && x <= shown.x(time) + (y <= RULER ? 90 : 3);
    const skip = during(run.skips, shown.from, shown.to).findLast(isThere);
    if (!skip) return undefined;
    const total = skip.done.reduce((sum, { count }) => sum + count, 0);
    const most = skip.done.slice(0, MOST_DONE).map(({ behaviour, count }) => `${behaviour} ×${count}`);
    const list = total > 0 ? `: ${most.join(", ")}${skip.done.length > MOST_DONE ? ", …" : ""}` : "";
    return `${clock(skip.length)} skipped, with ${counted(total, "Goal")} done${list}${skip.failed > 0 ? `; ${skip.failed} failed` : ""}`;
  }

  /** The lane under a point, the Goal there, and the time of that Goal which is nearest. @param {number} x @param {number} y */
  function pointedAt(x, y) {
    const down = y - head + scroller.scrollTop;
    /** @type {Lane | undefined} */
    const lane = y > head ? lanes[Math.floor(down / LANE)] : undefined;
    const time = x < shown.left - 6 ? view.time : shown.time(x);
    if (!lane || x < shown.left - 6) return { lane, time };
    const { spans, pauses, failures } = inView(shown, lane);
    const gap = (/** @type {{time: number}} */ failure) => Math.abs(shown.x(failure.time) - x);
    const failure = failures.filter((it) => gap(it) <= 6 && down % LANE < 14).sort((a, b) => gap(a) - gap(b)).at(0);
    if (failure) return { lane, ...failure };
    const isNear = (/** @type {number} */ slack) => (/** @type {Span} */ span) =>
      x >= spanEdges(shown, span)[0] - slack && x <= spanEdges(shown, span)[1] + slack;
    const all = [...(down % LANE < 7 ? pauses.reverse() : []), ...spans];
    const span = all.find(isNear(0)) ?? all.find(isNear(2));
    return { lane, goal: span?.goal, time: span ? clamp(time, span.start, span.end) : time };
  }

  setOptions(spanList, SPANS);
  spanList.selectedIndex = 1;
  panel.onPaint(() => {
    canvas.style.height = `${scroller.clientHeight}px`;
    const { pen, width, height } = freshPen(canvas);
    follow(width);
    const first = Math.floor(scroller.scrollTop / LANE);
    lanes.slice(first, first + Math.ceil(height / LANE) + 1).forEach((lane, index) => {
      paintLane(pen, view, shown, lane, head + (first + index) * LANE - scroller.scrollTop);
    });
    pen.clearRect(0, 0, width, head);
    ruler(pen, RULER / 2, shown);
    if (run.mainClock) {
      write(pen, COLOURS.dim, run.mainClock.name, 12, head - 9, shown.left - 16);
      hourRuler(pen, head - 9, shown, run.mainClock);
    }
    paintSkips(pen, height);
    const now = shown.x(view.time);
    if (now >= shown.left) stroke(pen, COLOURS.gold, [[now, 0], [now, height]]);
  });
  panel.addTips(canvas, (x, y) => {
    const { lane, goal, time } = pointedAt(x, y);
    const lines = lane?.layer === null && x >= shown.left ? during(lane.actor.lines, time - run.longestLine, time) : [];
    const said = lines.filter(({ end }) => end > time).slice(-1).map(({ words }) => `“${words}”`);
    return skipTip(x, y) ?? [...(goal ? [goalTip(goal, time)] : []), ...said].join("\n");
  });
  scroller.addEventListener("scroll", () => view.refresh());
  canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
    const { lane, goal, time } = pointedAt(x, y);
    view.lookAt(time, lane?.actor, goal);
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y, buttons }) => {
    if (buttons === 1 && y <= head) view.lookAt(clamp(shown.time(x), shown.from, shown.to));
  });
  canvas.addEventListener("wheel", (event) => {
    const across = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(across) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    shown = new TimeAxis(shown.time(shown.left + across), shown.time(shown.right + across), shown.left, shown.right);
    view.refresh();
  });
  return panel;
}
