// An actor that is not a person: a body, with a head and legs if its look has them.
import { MathUtils } from "three";
import type { Look } from "../looks.js";
import { Clay } from "./clay.js";
import type { Dice } from "./dice.js";
import { sculpt } from "./parts.js";
import { type Body, type Motion, Rig } from "./rig.js";

export function creature(look: Look, dice: Dice): Body {
  const rig = new Rig();
  const body = rig.joint(rig.root, [0, 0, 0], sculpt(look.parts, dice));
  const head = rig.joint(body, look.head?.at ?? [0, 0, 0], sculpt(look.head?.parts, dice));
  const [x, y, z] = look.head?.eye ?? [0, 0, 0];
  const eyes = rig.joint(head, [0, y, z], look.head && new Clay().ball([x, 0, 0], 0.6 * x, "#2b2226").ball([-x, 0, 0], 0.6 * x, "#2b2226"));
  const legs = (look.legs ?? []).flatMap(({ at, parts }, pair) =>
    [1, -1].map((side) => ({ joint: rig.joint(body, [side * at[0], at[1], at[2]], sculpt(parts, dice)), way: pair % 2 === 0 ? side : -side })));
  const legLength = look.legs?.[0]?.at[1] ?? 0;
  head.rotation.order = "YXZ";
  let time = dice.between(0, 10);

  function move({ dt, speed, pose, gazeYaw, gazePitch, isBlinking }: Motion): void {
    // A tree can be an actor too.
    if (!look.head) return;
    time += dt;
    const ease = (from: number, to: number) => MathUtils.damp(from, to, 14, dt);
    const isWiggling = pose !== null && speed < 0.1 && !["idle", "walk", "eat", "hop", "sit", "sleep"].includes(pose);
    const lift = pose === "hop" ? legLength * Math.abs(Math.sin(9 * time)) : pose === "sleep" ? -0.7 * legLength : 0;
    body.position.y = ease(body.position.y, lift);
    body.rotation.x = ease(body.rotation.x, pose === "sit" ? 0.4 : pose === "eat" ? -0.15 : 0);
    body.rotation.z = ease(body.rotation.z, isWiggling ? 0.18 * Math.sin(11 * time) : 0);
    head.rotation.x = ease(head.rotation.x, pose === "eat" ? -0.7 + 0.15 * Math.sin(10 * time) : pose === "sleep" ? -0.4 : gazePitch);
    head.rotation.y = ease(head.rotation.y, pose === "sleep" ? 0.5 : gazeYaw);
    eyes.scale.y = isBlinking || pose === "sleep" ? 0.15 : 1;
    for (const { joint, way } of legs) joint.rotation.x = ease(joint.rotation.x, pose === "sleep" ? 1.4 : speed > 0.1 ? 0.8 * way * Math.sin(12 * time) : 0);
  }

  return { mesh: rig.mesh(), move };
}
