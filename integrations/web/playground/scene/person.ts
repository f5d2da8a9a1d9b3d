// A human figure, 1.6 m tall, that faces -Z.
import { type Bone, MathUtils } from "three";
import type { PersonLook } from "../looks.js";
import { Clay } from "./clay.js";
import type { Dice } from "./dice.js";
import { CARRYING, IDLES, POSES, type Posture, REST, SEATED, busy, talking, walking } from "./postures.js";
import { type Body, type Motion, Rig } from "./rig.js";

const HIPS = 0.6;
const [DARK, WOOD, STEEL] = ["#2b2226", "#a9773f", "#aeb6c2"];
const SKINS = ["#f6cfae", "#eab98f", "#fadcc4", "#c98f65", "#a06a48"];
const HAIRS = ["#2b2024", "#5a3a26", "#8a5a2c", "#c65a22", "#e0b858"];
const TOPS = ["#d9544a", "#e8923a", "#e6bf45", "#63a653", "#35a79c", "#4a86d0", "#8d68c4", "#dd7fa6"];
const TROUSERS = ["#4a4258", "#5d4a3a", "#3d4f63"];
const WITH_DRESS = ["plaits", "bun", "bob"];

function headOf({ skin, top, hair, hair_colour: colour }: Required<PersonLook>): Clay {
  const head = new Clay().ball([0, 0.22, 0], [0.48, 0.46, 0.45], skin).ball([0, 0.19, -0.225], 0.06, skin);
  for (const side of [-1, 1]) head.ball([0.135 * side, 0.16, -0.17], [0.08, 0.05, 0.04], "#ee9a8a");
  if (hair === "hood") return head.ball([0, 0.26, 0.07], [0.56, 0.56, 0.54], top).drum([0, 0.4, 0.3], [0.26, 0.26, 0], top, [65, 0, 0]);
  head.ball([0, 0.29, 0.045], [0.51, 0.42, 0.48], colour);
  switch (hair) {
    case "bun":
      return head.ball([0, 0.5, 0.14], 0.22, colour);
    case "bob":
      return head.ball([0, 0.19, 0.09], [0.57, 0.46, 0.44], colour);
    case "plaits":
      for (const side of [-1, 1]) head.ball([0.25 * side, 0.08, 0.05], [0.12, 0.36, 0.12], colour).ball([0.25 * side, -0.08, 0.05], 0.09, top);
      return head;
    case "curls":
      for (let curl = 0; curl < 7; curl++) head.ball([0.17 * Math.cos(curl * 0.9), 0.43, 0.03 + 0.16 * Math.sin(curl * 0.9)], 0.2, colour);
      return head;
    case "straw_hat":
      return head.drum([0, 0.41, 0], [0.8, 0.04, 0.72], "#ecd08a").drum([0, 0.5, 0], [0.42, 0.16, 0.34], "#ecd08a").drum([0, 0.45, 0], [0.43, 0.05, 0.42], top);
    case "cap":
      return head.ball([0, 0.42, 0], [0.52, 0.24, 0.52], top).ball([0, 0.37, -0.23], [0.3, 0.04, 0.24], top);
    case "helmet":
      return head.ball([0, 0.37, 0], [0.53, 0.38, 0.53], STEEL).drum([0, 0.34, 0], [0.68, 0.04, 0.56], STEEL).drum([0, 0.61, 0], [0.08, 0.14, 0], STEEL);
    default:
      return head;
  }
}

/** What the right hand holds in a pose. */
function tools(): Record<string, Clay> {
  return {
    hammer: new Clay().drum([0, 0, -0.14], [0.04, 0.4, 0.04], WOOD, [90, 0, 0]).block([0, 0, -0.34], [0.1, 0.2, 0.1], "#565b63"),
    sweep: new Clay().drum([0, -0.06, 0.08], [0.04, 1.2, 0.04], WOOD, [-50, 0, 0]).drum([0, -0.46, 0.55], [0.26, 0.26, 0.06], "#e3c56b", [-50, 0, 0]),
    drink: new Clay().drum([0, -0.04, -0.03], [0.12, 0.16, 0.12], "#e8dcc0", [90, 0, 0]),
    fiddle: new Clay().block([-0.2, 0, 0], [0.55, 0.02, 0.02], DARK).ball([-0.3, 0.06, 0.04], [0.2, 0.4, 0.08], "#9a4f24"),
  };
}

export function person(wishes: PersonLook, dice: Dice): Body {
  const look = { skin: dice.pick(SKINS), top: dice.pick(TOPS), hair_colour: dice.pick(HAIRS), hair: dice.pick(["crop", "bob", "curls", "bun", "cap"]), ...wishes };
  const hasDress = WITH_DRESS.includes(look.hair);
  const trousers = hasDress ? "#f4f0e4" : dice.pick(TROUSERS);
  const rig = new Rig();
  const hips = rig.joint(rig.root, [0, HIPS, 0], hasDress ? new Clay().drum([0, -0.05, 0], [0.56, 0.32, 0.33], look.top) : new Clay().ball([0, 0.02, 0], [0.37, 0.24, 0.3], trousers));
  const chest = new Clay().drum([0, 0.27, 0], [0.35, 0.38, 0.33], look.top).ball([0, 0.45, 0], [0.4, 0.2, 0.33], look.top);
  const torso = rig.joint(hips, [0, 0, 0], chest.drum([0, 0.1, 0], [0.37, 0.06, 0.37], hasDress ? "#f4f0e4" : "#4a3426"));
  const head = rig.joint(torso, [0, 0.52, 0], headOf(look));
  const eyes = rig.joint(head, [0, 0.23, -0.205], new Clay().ball([-0.085, 0, 0], [0.05, 0.075, 0.04], DARK).ball([0.085, 0, 0], [0.05, 0.075, 0.04], DARK));
  const mouth = rig.joint(head, [0, 0.115, -0.2], new Clay().ball([0, 0, 0], [0.08, 0.022, 0.03], "#8a3a3a"));
  const [left, right] = [-1, 1].map((side) => {
    const arm = rig.joint(torso, [0.22 * side, 0.44, 0], new Clay().ball([0, -0.1, 0], [0.13, 0.3, 0.13], look.top));
    const elbow = rig.joint(arm, [0, -0.2, 0], new Clay().drum([0, -0.08, 0], [0.09, 0.18, 0.1], look.top).ball([0, -0.21, 0], 0.11, look.skin));
    const thigh = rig.joint(hips, [0.09 * side, 0, 0], new Clay().drum([0, -0.15, 0], [0.135, 0.32, 0.16], trousers));
    const knee = rig.joint(thigh, [0, -0.29, 0], new Clay().drum([0, -0.11, 0], [0.11, 0.26, 0.135], trousers).ball([0, -0.26, -0.035], [0.14, 0.11, 0.23], "#4a3426"));
    return { arm, elbow, thigh, knee };
  });
  const held = Object.entries(tools()).map(([pose, clay]): [string, Bone] => [pose, rig.joint(right.elbow, [0, -0.21, 0], clay)]);
  for (const joint of [torso, head]) joint.rotation.order = "YXZ";

  const now = { ...REST };
  let [time, phase, isNew] = [dice.between(0, 10), 0, true];

  function wanted({ speed, pose, layerPose, idlePose, isSeated, isCarrying, isSpeaking }: Motion): Posture {
    const [isWalking, own] = [speed > 0.15, POSES.get(pose ?? "")?.(time)];
    const unposed = isWalking ? {} : pose === null ? IDLES[idlePose % IDLES.length] : busy(time);
    const isFree = pose === null || ["sit", "idle"].includes(pose);
    const layer = layerPose === null ? {} : (POSES.get(layerPose) ?? busy)(time);
    return {
      ...REST,
      ...(isWalking && walking(phase, speed)),
      ...(own ?? unposed),
      ...(isSeated && pose !== "sleep" && SEATED),
      ...(isCarrying && CARRYING),
      ...(isSpeaking && isFree && talking(time)),
      ...Object.fromEntries(Object.entries(layer).filter(([joint]) => /Arm|Out|Elbow|nod|head/.test(joint))),
    };
  }

  function move(motion: Motion): void {
    time += motion.dt;
    phase += motion.dt * Math.min(14, 3 + 3.2 * motion.speed);
    const target = wanted(motion);
    for (const joint of Object.keys(now) as (keyof Posture)[]) now[joint] = isNew ? target[joint] : MathUtils.damp(now[joint], target[joint], 16, motion.dt);
    isNew = false;
    hips.position.y = MathUtils.lerp(HIPS - now.drop, 0.12, now.lying);
    hips.position.z = -0.2 * now.lying;
    hips.rotation.set((now.lying * Math.PI) / 2, 0, now.sway / 2);
    torso.rotation.set(-now.lean + 0.015 * Math.sin(2 * time), now.twist, now.sway / 2);
    const awake = 1 - now.lying;
    head.rotation.set((motion.gazePitch - now.nod) * awake, (motion.gazeYaw + now.headTurn) * awake, 0);
    for (const [limbs, side, sign] of [[left, "left", -1], [right, "right", 1]] as const) {
      limbs.arm.rotation.set(now[`${side}Arm`], 0, sign * now[`${side}Out`]);
      limbs.elbow.rotation.x = now[`${side}Elbow`];
      limbs.thigh.rotation.x = now[`${side}Thigh`];
      limbs.knee.rotation.x = -now[`${side}Knee`];
    }
    eyes.scale.y = motion.isBlinking || motion.pose === "sleep" ? 0.15 : 1;
    mouth.scale.y = motion.isSpeaking ? 2.2 + 1.4 * Math.sin(18 * time) : 1;
    for (const [pose, tool] of held) tool.scale.setScalar(pose === motion.pose || pose === motion.layerPose ? 1 : 1e-4);
  }

  return { mesh: rig.mesh(), move };
}
