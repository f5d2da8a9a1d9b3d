// A jointed body as one mesh.
import type { Point } from "drama-princess";
import { Bone, BufferAttribute, Skeleton, SkinnedMesh } from "three";
import { Clay, PAINT } from "./clay.js";

/** What a body shows in one frame. */
export interface Motion {
  /** The seconds since the last frame, in the story's time. */
  dt: number;
  /** In the body's own metres a second. */
  speed: number;
  pose: string | null;
  /** It moves the arms and the head. */
  layerPose: string | null;
  idlePose: number;
  isSeated: boolean;
  isCarrying: boolean;
  isSpeaking: boolean;
  gazeYaw: number;
  gazePitch: number;
  isBlinking: boolean;
}

export interface Body {
  mesh: SkinnedMesh;
  move(motion: Motion): void;
}

export class Rig {
  readonly root = new Bone();
  readonly #bones = [this.root];
  readonly #clay = new Clay();

  /** The clay is placed relative to the joint, and that relative to its parent. */
  joint(parent: Bone, at: Point, clay = new Clay()): Bone {
    const bone = new Bone();
    bone.position.set(...at);
    parent.add(bone);
    bone.updateWorldMatrix(true, false);
    for (const piece of clay.pieces) {
      const length = piece.attributes.position.count * 4;
      piece.setAttribute("skinIndex", new BufferAttribute(new Uint16Array(length).fill(this.#bones.length), 4));
      piece.setAttribute("skinWeight", new BufferAttribute(new Float32Array(length).map((_, index) => Number(index % 4 === 0)), 4));
    }
    this.#bones.push(bone);
    this.#clay.attach(clay, bone.matrixWorld);
    return bone;
  }

  mesh(): SkinnedMesh {
    const mesh = new SkinnedMesh(this.#clay.geometry(), PAINT);
    mesh.add(this.root).bind(new Skeleton(this.#bones));
    mesh.geometry.computeBoundingSphere();
    // There must be room for any pose.
    if (mesh.geometry.boundingSphere) mesh.boundingSphere = mesh.geometry.boundingSphere.clone();
    if (mesh.boundingSphere) mesh.boundingSphere.radius *= 2;
    mesh.castShadow = true;
    return mesh;
  }
}
