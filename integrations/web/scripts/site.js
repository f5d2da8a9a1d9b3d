// Builds the playground as a static site, and serves it.
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Library, Stage, init } from "drama-princess";
import { readWorld } from "drama-princess/node";
import * as esbuild from "esbuild";
import { parse } from "smol-toml";
import { PACKAGE, REPOSITORY } from "./package.js";

const SITE = join(PACKAGE, "site");
const WORLDS = join(REPOSITORY, "behaviours");
const SEED = 1;

/** The folders of `behaviours` that have a scene. */
export function shippedWorlds() {
  return readdirSync(WORLDS).filter((name) => existsSync(join(WORLDS, name, "scene.toml"))).sort();
}

/** @param {string} path */
function readToml(path) {
  return existsSync(path) ? parse(readFileSync(path, "utf8")) : {};
}

/** @param {Library} library @param {number} seconds */
function saveAfter(library, seconds) {
  const stage = new Stage(library, { seed: SEED });
  stage.send({ cmd: "skip_time", seconds });
  stage.tick(0);
  return Buffer.from(stage.save()).toString("base64");
}

/** A world's texts, the demo's looks for it, and what would be slow to make in the page. @param {{name: string, skip?: number}} listing */
function packWorld({ name, skip }) {
  const [files, looks] = [readWorld(join(WORLDS, name)), join(REPOSITORY, "examples/garden-demo/looks")];
  const library = Library.fromFiles(files);
  const texts = Object.entries(files).filter(([path]) => /\.(toml|obj|mtl)$/.test(path));
  return {
    files: Object.fromEntries(texts.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)])),
    bake: library.contents.levelFile && { path: `${library.contents.levelFile}.nav`, base64: Buffer.from(library.bake()).toString("base64") },
    seed: SEED,
    opening: skip && saveAfter(library, skip),
    looks: { ...readToml(join(looks, `${name}.toml`)), fallback: readToml(join(looks, "fallback.toml")) },
  };
}

/** The licences of what is bundled, which ask to be passed on. @param {esbuild.Metafile} metafile */
function licences({ inputs }) {
  const folders = new Set(Object.keys(inputs).flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [".", ...folders].flatMap((folder) => {
    const files = readdirSync(join(PACKAGE, folder)).filter((name) => /^licen[cs]e/i.test(name));
    const title = folder === "." ? "drama-princess" : folder.replace("node_modules/", "");
    return files.map((name) => `${title}\n\n${readFileSync(join(PACKAGE, folder, name), "utf8")}`);
  }).join("\n\n");
}

export async function buildSite() {
  await init();
  rmSync(SITE, { recursive: true, force: true });
  mkdirSync(join(SITE, "worlds"), { recursive: true });
  const blurbs = readToml(join(PACKAGE, "playground/worlds.toml"));
  const names = shippedWorlds();
  const ordered = [...new Set([...Object.keys(blurbs).filter((name) => names.includes(name)), ...names])];
  const listing = ordered.map((name) => ({ name, title: name, about: "", .../** @type {object} */ (blurbs[name]) }));
  for (const world of listing) writeFileSync(join(SITE, `worlds/${world.name}.json`), JSON.stringify(packWorld(world)));
  const { metafile } = await esbuild.build({
    absWorkingDir: PACKAGE,
    entryPoints: ["playground/main.ts", "playground/style.css"],
    outdir: SITE,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2023",
    minify: true,
    metafile: true,
    define: { SHIPPED_WORLDS: JSON.stringify(listing) },
  });
  writeFileSync(join(SITE, "licences.txt"), licences(metafile));
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(PACKAGE, "playground", name), join(SITE, name));
  copyFileSync(join(PACKAGE, "dist/drama_princess.wasm"), join(SITE, "drama_princess.wasm"));
}

/** Serves a folder to this machine only. If the port is taken, it takes any free one. @param {number} port */
export async function serve(port, servedir = SITE) {
  const server = await esbuild.context({ logLevel: "silent" });
  const listen = (/** @type {number} */ port) => server.serve({ servedir, host: "127.0.0.1", port });
  const taken = await listen(port).catch(() => listen(0));
  return { address: `http://127.0.0.1:${taken.port}/`, stop: () => server.dispose() };
}
