// The stage from above, one floor at a time.
import { Camera } from "./camera.js";
import { Floors } from "./floors.js";
import { paintGround } from "./ground.js";
import { Labels } from "./labels.js";
import { COLOURS, circle, clamp, feelingColour, fill, freshPen, stroke, write } from "./paint.js";
import { Panel } from "./panel.js";
import { during, isOn } from "./sorted.js";
import { button, canvasFor, element } from "./words.js";

/** @import { Dot } from "./labels.js" */
/** @import { Member } from "./member.js" */
/** @import { Pen } from "./paint.js" */
/** @import { View } from "./view.js" */
/** @typedef {Dot & {member: Member, bearing: number, floor: number}} Figure */

const [TRAIL, RIPPLE] = [20_000, 2500];
/** A line is shown for at least this long. */
const SHORTEST_SPEECH = 1500;
/** Weaker feelings are not drawn. */
const FAINTEST = 0.2;
/** With more than this in view, such labels are left out. The chosen actor and its object always have one. */
const LABELLED = { goals: 12, props: 40, speeches: 8 };
/** Every actor is named only while the map has this many square pixels for each. */
const ROOM_FOR_A_NAME = 8000;

/** @param {number} floor */
const floorName = (floor) => (floor === 0 ? "Ground" : `Floor ${floor}`);

/** Draws the chosen actor's trail, target and relationships. @param {Pen} pen @param {View} view @param {Camera} camera */
function paintTies(pen, { actor, goal, time }, camera) {
  if (!actor?.isPresentAt(time)) return;
  const placeOf = (/** @type {Member} */ member, then = time) => {
    const { x, z } = member.poseAt(then);
    return camera.onScreen(x, z);
  };
  for (const other of actor.feelings.keys()) {
    const affection = actor.affectionAt(other, time);
    if (Math.abs(affection) < FAINTEST || !other.isPresentAt(time)) continue;
    pen.globalAlpha = 0.1 + 0.4 * Math.abs(affection);
    pen.lineWidth = 2.5 * Math.abs(affection);
    stroke(pen, feelingColour(affection), [placeOf(actor), placeOf(other)]);
  }
  pen.lineWidth = 2;
  for (let step = 0; step < 40; step++) {
    pen.globalAlpha = 0.6 * (1 - step / 40);
    stroke(pen, COLOURS.gold, [step, step + 1].map((back) => placeOf(actor, time - (back * TRAIL) / 40)));
  }
  pen.globalAlpha = pen.lineWidth = 1;
  if (!goal?.object?.isPresentAt(time)) return;
  pen.setLineDash([4, 4]);
  stroke(pen, COLOURS.ink, [placeOf(actor), placeOf(goal.object)]);
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {View} view @param {Figure} figure */
function paintFigure(pen, { run, time, actor }, { member, x, y, size, bearing }) {
  const goal = member.goalAt(time);
  const colour = !member.isActor ? "#7d8f8688" : goal ? run.colourOf(goal.behaviour) : COLOURS.dim;
  pen.fillStyle = colour;
  circle(pen, x, y, size);
  pen.fill();
  if (!member.isActor) return;
  const nose = [[-0.8, 1], [0, 1.7], [0.8, 1]];
  fill(pen, colour, nose.map(([turn, reach]) => [x + Math.cos(bearing + turn) * size * reach, y + Math.sin(bearing + turn) * size * reach]));
  if (member !== actor) return;
  pen.strokeStyle = COLOURS.gold;
  circle(pen, x, y, size + 3);
  pen.stroke();
}

/** The chosen actor's come first, so that they get the best places. @param {Labels} labels @param {View} view @param {Figure[]} figures */
function paintLabels(labels, { run, time, actor, goal }, figures) {
  const [cast, props] = [true, false].map((isActor) => figures.filter((figure) => figure.isActor === isActor));
  const chosen = [actor, goal?.object].flatMap((member) => figures.filter((figure) => figure.member === member));
  const lines = during(run.lines, time - Math.max(run.longestLine, SHORTEST_SPEECH), time);
  const said = new Map(lines.map((line) => [line.actor, line]));
  const speeches = [...new Set([...chosen, ...cast])].flatMap((figure) => {
    const line = said.get(figure.member);
    return line && time < Math.max(line.end, line.time + SHORTEST_SPEECH) ? [{ figure, line }] : [];
  });
  for (const { figure, line } of speeches.slice(0, LABELLED.speeches)) labels.speech(figure, line.words);
  const hasRoom = cast.length * ROOM_FOR_A_NAME <= labels.frame.width * labels.frame.height;
  const named = hasRoom ? cast : speeches.slice(0, LABELLED.speeches).map(({ figure }) => figure);
  for (const figure of new Set([...chosen, ...named, ...(props.length <= LABELLED.props ? props : [])])) {
    const { member } = figure;
    const own = member === actor || cast.length <= LABELLED.goals ? member.goalAt(time) : undefined;
    const doing = own && `${member.name} · ${(own.source === "cutscene" && own.stepsAt(time).at(0)?.behaviour) || own.behaviour}`;
    labels.name(figure, doing ? [doing, member.name] : [member.name], member === actor ? COLOURS.gold : member.isActor ? COLOURS.ink : "#8c9d94");
  }
}

/** Points from the edge to the chosen actor, if it is out of the picture. @param {Pen} pen @param {Member} actor @param {number[]} at @param {Camera} camera */
function paintPointer(pen, actor, [x, y], { width, height }) {
  if (x >= 0 && y >= 0 && x <= width && y <= height) return;
  const [tipX, tipY] = [clamp(x, 4, width - 4), clamp(y, 4, height - 4)];
  const angle = Math.atan2(y - tipY, x - tipX);
  fill(pen, COLOURS.gold, [[tipX, tipY], ...[-0.5, 0.5].map((turn) => [tipX - 13 * Math.cos(angle + turn), tipY - 13 * Math.sin(angle + turn)])]);
  const half = Math.min(pen.measureText(actor.name).width, 120) / 2 + 20;
  write(pen, COLOURS.gold, actor.name, clamp(tipX, half, width - half), clamp(tipY, 26, height - 26), 120);
}

/** @param {HTMLElement} container @param {View} view */
export function mountMap(container, view) {
  const { run } = view;
  const [canvas, camera, floors] = [canvasFor("The stage from above"), new Camera(run), new Floors(run.setting.polygons ?? [])];
  const poseOfActor = () => (view.actor?.isPresentAt(view.time) ? view.actor.poseAt(view.time) : undefined);
  const changing = (/** @type {() => void} */ change) => () => {
    change();
    view.refresh();
  };
  const zoomBy = (/** @type {number} */ factor) => changing(() => {
    const pose = poseOfActor();
    camera.zoomBy(factor, [camera.width / 2, camera.height / 2]);
    if (pose) camera.keepInView(pose);
  });
  const fit = changing(() => camera.fit());
  const zoomers = element("div", "zoomers", button("", zoomBy(2), "+"), button("", zoomBy(0.5), "−"), button("", fit, "Fit"));
  const lift = element("div", "floors");
  const panel = new Panel(container, view, "map", canvas, zoomers, lift);
  /** What was drawn last, and where. @type {Figure[]} */
  let figures = [];
  let floor = 0;
  let followed = { time: NaN, actor: view.actor, floor: NaN };

  /** The user can look elsewhere until the time or the actor changes. */
  function follow() {
    const pose = poseOfActor();
    if (!pose || (followed.time === view.time && followed.actor === view.actor)) return;
    camera.keepInView(pose);
    const own = floors.floorAt(pose);
    if (own !== followed.floor || view.actor !== followed.actor) floor = own;
    followed = { time: view.time, actor: view.actor, floor: own };
  }

  /** Roofs are floors too, but nothing is on them. */
  let highest = 0;
  panel.onChange(() => [run.members.length], () => {
    for (const member of run.members) highest = Math.max(highest, floors.floorAt(member.poseAt(member.presence[0] ?? run.start)));
  });

  /** @param {{floor: number, isActor: boolean}[]} all */
  function paintLift(all) {
    highest = all.reduce((top, figure) => Math.max(top, figure.floor), highest);
    for (let number = lift.children.length; highest > 0 && number <= highest; number++) {
      lift.append(button("", changing(() => (floor = number))));
    }
    [...lift.children].forEach((choice, number) => {
      const text = `${floorName(number)} · ${all.filter((figure) => figure.isActor && figure.floor === number).length}`;
      if (choice.textContent !== text) choice.textContent = text;
      choice.ariaPressed = String(number === floor);
    });
  }

  /** @param {Pen} pen */
  function paintShocks(pen) {
    for (const { time, name, at: [across, y, z] } of during(run.shocks, view.time - RIPPLE, view.time)) {
      if (floors.floorAt({ x: across, y, z }) !== floor) continue;
      const [[x, down], age] = [camera.onScreen(across, z), (view.time - time) / RIPPLE];
      pen.globalAlpha = 1 - age;
      pen.strokeStyle = "#ff8a5c";
      circle(pen, x, down, 10 + 26 * age);
      pen.stroke();
      write(pen, "#ff8a5c", name, x, down - 18 - 26 * age, 140);
    }
    pen.globalAlpha = 1;
  }

  panel.onPaint(() => {
    const { pen, width, height } = freshPen(canvas);
    camera.resize(width, height);
    follow();
    // On a touch screen, a map that is not zoomed lets the page scroll.
    canvas.style.touchAction = camera.isFitted ? "pan-y" : "none";
    const all = run.members.filter((member) => member.isPresentAt(view.time)).map((member) => {
      const [pose, { isActor }] = [member.poseAt(view.time), member];
      const [[x, y], size] = [camera.onScreen(pose.x, pose.z), Math.max(member.radius * camera.scale, isActor ? 4.5 : 2)];
      return { member, isActor, x, y, size, bearing: pose.bearing, floor: floors.floorAt(pose) };
    }).sort((a, b) => Number(a.isActor) - Number(b.isActor));
    paintLift(all);
    figures = all.filter(({ x, y, size, floor: own, isActor }) =>
      (isActor || own === floor) && x > -size && y > -size && x < width + size && y < height + size);
    pen.textAlign = "center";
    paintGround(pen, view, camera, floors, floor);
    paintTies(pen, view, camera);
    for (const figure of figures) {
      pen.globalAlpha = figure.floor === floor ? 1 : 0.2;
      paintFigure(pen, view, figure);
    }
    pen.globalAlpha = 1;
    paintShocks(pen);
    const here = figures.filter((figure) => figure.floor === floor);
    const taken = [zoomers, lift].map(({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) =>
      ({ x: offsetLeft + offsetWidth / 2, y: offsetTop + offsetHeight / 2, width: offsetWidth, height: offsetHeight }));
    paintLabels(new Labels(pen, here, camera, taken), view, here);
    for (const { member, x, y } of all) if (member === view.actor) paintPointer(pen, member, [x, y], camera);
  });

  /** @param {number} x @param {number} y */
  function figureAt(x, y) {
    const gap = (/** @type {Figure} */ figure) => Math.hypot(figure.x - x, figure.y - y);
    const rank = (/** @type {Figure} */ figure) => Number(figure.isActor) + 2 * Number(figure.floor === floor);
    return figures.filter((figure) => gap(figure) < figure.size + 6).sort((a, b) => rank(b) - rank(a) || gap(a) - gap(b)).at(0);
  }

  /** @param {number} x @param {number} y */
  function doorTip(x, y) {
    const door = run.doors.find(({ min, max }) => {
      const [[left, top], [right, bottom]] = [min, max].map(([across, , z]) => camera.onScreen(across, z));
      return x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4;
    });
    return door && `${door.name}: ${isOn(door.turns, view.time) ? "closed" : "open"}`;
  }

  panel.addTips(canvas, (x, y) => {
    const figure = figureAt(x, y);
    if (!figure) return doorTip(x, y);
    const [{ name, kind }, goal] = [figure.member, figure.member.goalAt(view.time)];
    return `${name} (${kind})${goal ? `: ${goal.title}` : ""}${figure.floor === floor ? "" : ` · ${floorName(figure.floor)}`}`;
  });
  let dragged = [0, 0];
  canvas.addEventListener("dblclick", fit);
  canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y }) => {
    const member = figureAt(x, y)?.member;
    dragged = [x, y];
    if (member?.isActor) view.lookAt(view.time, member);
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y, buttons, pointerType }) => {
    if (buttons !== 1 || (pointerType === "touch" && camera.isFitted)) return;
    camera.pan(dragged[0] - x, dragged[1] - y);
    dragged = [x, y];
    view.refresh();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    view.refresh();
  });
  return panel;
}
