// The sun, the sky and the windows, by the hour.
import { Color, DirectionalLight, Fog, HemisphereLight, MathUtils, PointLight, type Scene, Vector3 } from "three";
import { GLASS } from "./building.js";

const NIGHT = { sky: "#1a2148", fill: "#6674c4", sun: "#8fa4ff", strength: 0.55, glass: "#ffc45e" };
const TWILIGHT = { sky: "#f0ab86", fill: "#e4dcf0", sun: "#ffb878", strength: 1.7, glass: "#ffd68a" };
const DAY = { sky: "#bfe2f5", fill: "#eef3ff", sun: "#fff0d2", strength: 2, glass: "#a5d2ea" };
const EARTH = new Color("#dcc9a8");
const HOURS = [[0, NIGHT], [4.5, NIGHT], [6.2, TWILIGHT], [8, DAY], [17, DAY], [19.3, TWILIGHT], [21, NIGHT], [24, NIGHT]] as const;

export class Daylight {
  readonly sun = new DirectionalLight();
  readonly #fill = new HemisphereLight(undefined, undefined, 1.75);
  /** It lights what is watched, after dark. */
  readonly #lantern = new PointLight("#ffb866", 0, 14, 1);
  readonly #fog = new Fog("#ffffff");

  constructor(scene: Scene) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.intensity = 0.75;
    scene.add(this.sun, this.sun.target, this.#fill, this.#lantern);
    scene.fog = this.#fog;
    scene.background = this.#fog.color;
  }

  /** The shadows cover what a camera at this distance from the centre sees. */
  update(hour: number, centre: Vector3, distance: number): void {
    const next = Math.max(1, HOURS.findIndex(([at]) => at > hour));
    const [[from, earlier], [to, later]] = [HOURS[next - 1], HOURS[next]];
    const share = MathUtils.clamp((hour - from) / (to - from), 0, 1);
    for (const [colour, key] of [[this.#fog.color, "sky"], [this.#fill.color, "fill"], [this.sun.color, "sun"], [GLASS.color, "glass"]] as const) {
      colour.set(earlier[key]).lerp(new Color(later[key]), share);
    }
    this.#fill.groundColor.copy(this.#fill.color).multiply(EARTH);
    this.sun.intensity = MathUtils.lerp(earlier.strength, later.strength, share);
    this.#lantern.intensity = 7 * MathUtils.clamp(1.5 - this.sun.intensity, 0, 1);
    this.#lantern.position.copy(centre).y += 3;
    [this.#fog.near, this.#fog.far] = [distance * 1.5 + 15, distance * 3 + 80];

    // In steps, so that the shadows' edges do not crawl.
    const [reach, angle] = [1.3 ** Math.ceil(Math.log(distance * 1.2) / Math.log(1.3)), (Math.round(hour * 8) / 96 - 1) * Math.PI];
    const way = new Vector3(-1.1 * Math.sin(angle), 1 + 0.3 * Math.cos(angle), 0.9).normalize();
    this.sun.target.position.copy(centre).divideScalar(reach / 8).round().multiplyScalar(reach / 8);
    this.sun.position.copy(this.sun.target.position).addScaledVector(way, 2 * reach);
    this.sun.shadow.normalBias = reach / 400;
    this.sun.shadow.bias = -0.0005;
    Object.assign(this.sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach }).updateProjectionMatrix();
  }
}
