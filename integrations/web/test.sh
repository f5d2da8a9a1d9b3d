#!/usr/bin/env bash
# Builds the npm package and the playground, and checks them. It needs Rust and node; on Debian it installs Chromium.
# Name some of `lint determinism package playground` to run only those. DRAMA can name a built `drama` command, and
# SCREENSHOTS a folder to fill.
set -euo pipefail
cd "$(dirname "$0")/../.."

checks=("$@")
[[ ${#checks[@]} -gt 0 ]] || checks=(lint determinism package playground)

if [[ -z ${DRAMA:-} ]]; then
  cargo build --locked --bin drama
  DRAMA=${CARGO_TARGET_DIR:-target}/debug/drama
fi
DRAMA=$(realpath "$DRAMA")
export DRAMA

if [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] && command -v micromamba >/dev/null; then
  PATH=$(.ci/wasm-toolchain):$PATH
fi
if [[ ${checks[*]} =~ package|playground ]] && ! command -v chromium >/dev/null; then
  as_root=()
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq chromium fonts-dejavu-core
fi

cd integrations/web
node scripts/main.js site
for check in "${checks[@]}"; do
  echo "== [${SECONDS} s] web: $check"
  if [[ $check == lint ]]; then
    node_modules/.bin/eslint --max-warnings 0
    node_modules/.bin/tsc
  else
    CHROMIUM=$(command -v chromium || true) node --test --test-concurrency=1 "tests/$check"/*.test.js
  fi
done
echo "== [${SECONDS} s] web: all checks passed"
