// Coloured shapes, merged into one mesh so that they cost one draw call.
import type { Point } from "drama-princess";
import { BoxGeometry, BufferAttribute, BufferGeometry, Color, CylinderGeometry, DoubleSide, Euler, IcosahedronGeometry, Matrix4, Mesh, MeshLambertMaterial, type Object3D, Quaternion, SphereGeometry, TorusGeometry, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** A roof has only one side, and must cast a shadow too. */
export const PAINT = new MeshLambertMaterial({ vertexColors: true, shadowSide: DoubleSide });
const ORIGIN: Point = [0, 0, 0];

/** Angles are in degrees, and apply as in a looks file. */
export function placed(at: Point = ORIGIN, turn: Point = ORIGIN, size: Point | number = 1): Matrix4 {
  const [x, y, z] = turn.map((degrees) => (degrees * Math.PI) / 180);
  const scale = typeof size === "number" ? new Vector3().setScalar(size) : new Vector3(...size);
  return new Matrix4().compose(new Vector3(...at), new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")), scale);
}

export class Clay {
  readonly pieces: BufferGeometry[] = [];

  add(shape: BufferGeometry, colour: string | Color, place = new Matrix4()): this {
    const piece = (shape.index ? shape.toNonIndexed() : shape).deleteAttribute("uv").applyMatrix4(place);
    const [colours, paint] = [new Float32Array(piece.attributes.position.count * 3), new Color(colour)];
    for (let at = 0; at < colours.length; at += 3) paint.toArray(colours, at);
    this.pieces.push(piece.setAttribute("color", new BufferAttribute(colours, 3)));
    return this;
  }

  ball(at: Point, size: Point | number, colour: string, turn?: Point): this {
    const isSmall = Math.max(...[size].flat()) < 0.15;
    return this.add(new SphereGeometry(0.5, isSmall ? 6 : 12, isSmall ? 4 : 8), colour, placed(at, turn, size));
  }

  lump(at: Point, size: Point | number, colour: string): this {
    const shape = new IcosahedronGeometry(0.5, 1);
    shape.computeVertexNormals();
    return this.add(shape, colour, placed(at, ORIGIN, size));
  }

  block(at: Point, size: Point, colour: string | Color, turn?: Point): this {
    return this.add(new BoxGeometry(), colour, placed(at, turn, size));
  }

  /** Its size is the width at the bottom, the height, and the width at the top. */
  drum(at: Point, [bottom, height, top]: Point, colour: string, turn?: Point): this {
    const sides = Math.max(bottom, top) < 0.1 ? 5 : Math.max(bottom, top) < 1.5 ? 12 : 24;
    return this.add(new CylinderGeometry(top / 2, bottom / 2, height, sides), colour, placed(at, turn));
  }

  hoop(at: Point, width: number, thickness: number, colour: string): this {
    return this.add(new TorusGeometry((width - thickness) / 2, thickness / 2, 6, 20), colour, placed(at, [90, 0, 0]));
  }

  /** A flat polygon with no hollows. It is seen from the side on which its corners go anticlockwise. */
  face(corners: readonly Point[], colour: string | Color): this {
    const fan = corners.slice(2).flatMap((corner, index) => [...corners[0], ...corners[index + 1], ...corner]);
    const shape = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(fan), 3));
    shape.computeVertexNormals();
    return this.add(shape, colour);
  }

  /** Takes the other's pieces. */
  attach(other: Clay, place = new Matrix4()): this {
    for (const piece of other.pieces) this.pieces.push(piece.applyMatrix4(place));
    return this;
  }

  geometry(): BufferGeometry {
    return this.pieces.length > 0 ? mergeGeometries(this.pieces) : new BufferGeometry();
  }

  mesh(): Mesh {
    return Object.assign(new Mesh(this.geometry(), PAINT), { castShadow: true, receiveShadow: true });
  }
}

/** Takes a model out of the scene, and frees what the graphics card holds for it. */
export function discard(model: Object3D): void {
  model.removeFromParent().traverse((part) => {
    if (part instanceof Mesh) part.geometry.dispose();
    if ("skeleton" in part) (part.skeleton as { dispose(): void }).dispose();
  });
}
