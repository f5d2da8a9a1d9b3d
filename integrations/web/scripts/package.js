// Builds the npm package: the WebAssembly, and the JavaScript with its types.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

export const PACKAGE = join(import.meta.dirname, "..");
export const REPOSITORY = join(PACKAGE, "../..");
const TARGET = "wasm32-unknown-unknown";

/** Its output goes to standard error, so that `npm pack` prints only the file's name. @param {string} program @param {string[]} words */
function run(program, words, cwd = REPOSITORY) {
  // On Windows, npm is a batch file.
  const { status, error } = spawnSync(program, words, { cwd, stdio: ["ignore", 2, 2], shell: program === "npm" && process.platform === "win32" });
  if (status !== 0) throw new Error(`\`${program} ${words.join(" ")}\` failed${error ? `: ${error.message}` : ""}`);
}

export function installTools() {
  const [lock, installed] = [join(PACKAGE, "package-lock.json"), join(PACKAGE, "node_modules/.installed.json")];
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lock))) return;
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], PACKAGE);
  copyFileSync(lock, installed);
}

function installTarget() {
  const { stdout, error } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (error) throw new Error("this needs Rust: see https://rustup.rs");
  if (!existsSync(stdout.trim())) run("rustup", ["target", "add", TARGET]);
}

export function buildPackage() {
  installTarget();
  const [folder, dist] = [resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "web"), join(PACKAGE, "dist")];
  run("cargo", ["build", "--locked", "--package", "drama-princess-web", "--profile", "web", "--target", TARGET, "--target-dir", folder]);
  rmSync(dist, { recursive: true, force: true });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"], PACKAGE);
  copyFileSync(join(folder, TARGET, "web/drama_princess_web.wasm"), join(dist, "drama_princess.wasm"));
}
