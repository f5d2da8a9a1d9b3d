// A person's poses, as the angles of its joints. Limbs swing forward with a positive angle, in radians.

export const REST = {
  /** How far the hips sink, in metres. */
  drop: 0,
  lean: 0,
  twist: 0,
  sway: 0,
  nod: 0,
  headTurn: 0,
  leftArm: 0,
  rightArm: 0,
  leftOut: 0.1,
  rightOut: 0.1,
  leftElbow: 0.15,
  rightElbow: 0.15,
  leftThigh: 0,
  rightThigh: 0,
  leftKnee: 0,
  rightKnee: 0,
  /** 1 is flat on its back. */
  lying: 0,
};

export type Posture = typeof REST;
type Pose = (time: number) => Partial<Posture>;

const { sin, abs, max } = Math;
const arms = (angle: number, elbow: number, out = 0.1) => ({ leftArm: angle, rightArm: angle, leftElbow: elbow, rightElbow: elbow, leftOut: out, rightOut: out });
const legs = (thigh: number, knee: number, drop: number) => ({ leftThigh: thigh, rightThigh: thigh, leftKnee: knee, rightKnee: knee, drop });

export const SEATED = legs(1.5, 1.35, 0.52);
export const CARRYING = { rightArm: 0.6, rightElbow: 1 };
export const IDLES: Partial<Posture>[] = [{}, { sway: 0.04, ...arms(-0.35, 0.5, 0) }, { sway: -0.04, leftArm: -0.4, leftOut: 0.6, leftElbow: 1.4 }];

export function walking(phase: number, speed: number): Partial<Posture> {
  const reach = Math.min(0.9, 0.3 + 0.2 * speed);
  const [swing, elbow] = [sin(phase) * reach, speed > 2.2 ? 1.3 : 0.35];
  const knee = (at: number) => max(0, Math.cos(at)) * reach * 1.5;
  return {
    ...{ leftThigh: swing, rightThigh: -swing, leftKnee: knee(phase), rightKnee: knee(phase + Math.PI) },
    ...{ leftArm: -swing, rightArm: swing, leftElbow: elbow, rightElbow: elbow },
    ...{ lean: Math.min(0.3, 0.05 * speed), drop: 0.06 * reach * abs(sin(phase)) },
  };
}

/** For a clip that has no pose of its own. */
export const busy: Pose = (t) => ({ ...arms(0.6, 0.9), leftArm: 0.6 + 0.25 * sin(5 * t), rightArm: 0.6 - 0.25 * sin(5 * t), lean: 0.12, nod: 0.25 });
export const talking: Pose = (t) => ({ rightArm: 0.35 + 0.2 * sin(3 * t), rightElbow: 1.2 + 0.35 * sin(5 * t), rightOut: 0.3, nod: 0.06 * sin(7 * t) });
const seated: Pose = () => ({ ...SEATED, ...arms(0.4, 0.7, 0) });

export const POSES = new Map<string, Pose>(Object.entries<Pose>({
  clap: (t) => arms(0.9, 0.8, -0.12 + 0.3 * sin(14 * t)),
  climb: (t) => ({ leftArm: 2.3 + 0.5 * sin(6 * t), rightArm: 2.3 - 0.5 * sin(6 * t), ...legs(0.7, 1, 0), leftThigh: 0.7 - 0.6 * sin(6 * t), rightThigh: 0.7 + 0.6 * sin(6 * t) }),
  crouch: (t) => ({ ...busy(t), ...legs(1.5, 2.2, 0.33), lean: 0.5 }),
  cry: (t) => ({ ...arms(1.1, 1.9, -0.25), nod: 0.45, lean: 0.15 + 0.03 * sin(12 * t) }),
  dance: (t) => ({ ...arms(0.3, 0.7, 1.7 + 0.5 * sin(6 * t)), sway: 0.14 * sin(3 * t), twist: 0.4 * sin(3 * t), leftThigh: max(0, sin(6 * t)), leftKnee: max(0, sin(6 * t)), drop: -0.07 * abs(sin(6 * t)) }),
  drink: (t) => ({ rightArm: 0.8 + 0.45 * max(0, sin(1.6 * t)), rightElbow: 1.1 + 0.6 * max(0, sin(1.6 * t)), rightOut: -0.2, nod: -0.25 * max(0, sin(1.6 * t)) }),
  eat: (t) => ({ rightArm: 0.9, rightElbow: 1.5 + 0.5 * sin(4 * t), rightOut: -0.3, nod: 0.1 }),
  fiddle: (t) => ({ leftArm: 1.2, leftElbow: 0.6, rightArm: 1, rightElbow: 0.9, rightOut: -0.1 + 0.35 * sin(9 * t), sway: 0.08 * sin(3 * t), headTurn: 0.4 }),
  hammer: (t) => ({ rightArm: 1.3 + 0.8 * sin(7 * t), rightElbow: 0.5, leftArm: 0.6, leftElbow: 0.7, lean: 0.15 - 0.08 * sin(7 * t), nod: 0.25 }),
  hug: (t) => ({ ...arms(1.3, 0.4, -0.1), lean: 0.15, sway: 0.06 * sin(2 * t) }),
  idle: () => ({}),
  kick: (t) => ({ rightThigh: 0.4 + 0.9 * sin(7 * t), ...arms(0, 0.3, 0.6), lean: -0.1 }),
  kneel: () => ({ ...legs(0, 1.6, 0.27), ...arms(0.7, 1.4, -0.4), nod: 0.3 }),
  laugh: (t) => ({ ...arms(0.3, 1.3, -0.1), lean: -0.15 + 0.06 * sin(16 * t), nod: -0.3 }),
  look_about: (t) => ({ headTurn: 0.9 * sin(1.5 * t), twist: 0.2 * sin(1.5 * t) }),
  nod: (t) => ({ ...arms(0.4, 1.2, -0.15), nod: 0.22 + 0.14 * sin(3 * t) }),
  point: () => ({ rightArm: 1.55, rightElbow: 0 }),
  push: () => ({ ...arms(1.3, 0.3), lean: 0.22 }),
  reach: () => ({ rightArm: 2.4, rightElbow: 0.1, nod: -0.3, drop: -0.04 }),
  scold: (t) => ({ ...IDLES[2], rightArm: 1, rightElbow: 1.1 + 0.35 * sin(12 * t), lean: 0.16 }),
  sit: seated,
  sit_down: seated,
  sit_ground: () => ({ ...legs(1.5, 0.15, 0.52), ...arms(-0.5, 0, 0.3), lean: -0.2 }),
  sleep: () => ({ lying: 1 }),
  stand_up: () => ({ lean: 0.15 }),
  startle: () => ({ ...arms(0.8, 1.5, 0.7), lean: -0.25 }),
  stoop: () => ({ ...arms(1.9, 0.3, 0.4), lean: 0.85, nod: -0.6 }),
  stretch: (t) => ({ ...arms(2.9, 0.1, 0.25), sway: 0.15 * sin(2 * t), nod: -0.3 }),
  stumble: (t) => ({ ...arms(1 + sin(12 * t), 0.3, 0.7), lean: 0.55, leftThigh: -0.5 }),
  sweep: (t) => ({ ...arms(0.55, 0.6, -0.2), twist: 0.4 * sin(4 * t), lean: 0.22, nod: 0.2 }),
  talk: talking,
  taunt: (t) => ({ ...arms(0.6, 2.1, 1.3), sway: 0.15 * sin(9 * t), lean: 0.2 }),
  walk: () => ({}),
  wave: (t) => ({ rightOut: 2.4 + 0.35 * sin(10 * t), rightElbow: 0.3 }),
}));
