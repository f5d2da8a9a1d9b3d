#!/usr/bin/env bash
# Runs the demo on a virtual display, works every control, and checks its effect in the demo's log.
# Usage: drive.sh [FOLDER for the log and the screenshots] [the demo's options…]
# Needs xvfb, xauth, xdotool, imagemagick and a Vulkan driver (mesa-vulkan-drivers will do).
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
if [[ -z ${ON_VIRTUAL_DISPLAY:-} ]]; then
  cargo build --manifest-path "$root/Cargo.toml" -p garden-demo
  ON_VIRTUAL_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0" "$@"
fi

out=${1:-$target/drive}
log=$out/demo.log
mkdir -p "$out"
: >"$log"
NO_COLOR=1 RUST_LOG=warn,garden_demo=debug "$target/debug/garden-demo" "${@:2}" 2>"$log" &
demo=$!
trap 'kill -9 "$demo" 2>/dev/null || true' EXIT

fail() {
  echo "FAILED: $1 (see $log)" >&2
  shot failed
  exit 1
}
shot() { import -window root "$out/$1.png"; }
since_mark() { tail -n "+$mark" "$log"; }
# Later checks see only what is logged from now on.
set_mark() { mark=$(($(wc -l <"$log") + 1)); }
press() { set_mark && xdotool key "$@"; }
click() { set_mark && xdotool mousemove "$1" "$2" click 1; }

# Waits for a line of the log. Software rendering can be very slow, so the limit is long.
await() {
  local deadline=$((SECONDS + 300))
  until grep -Eq "$1" <(since_mark); do
    kill -0 "$demo" 2>/dev/null || fail "the demo has quit"
    ((SECONDS < deadline)) || fail "the log never said: $1"
    sleep 0.1
  done
}
expect() { await "$2" && echo "ok: $1"; }
# Takes a claim, and a condition for awk.
check() {
  awk "BEGIN { exit !($2) }" || fail "$1: $2"
  echo "ok: $1"
}

# Has the demo log where everything is, which also lets a frame pass.
survey() { press l && await ': time '; }
# A word of the survey's first line that matches, counted from that line's end.
word() { since_mark | awk -v back="$2" "/: $1/ && !seen++ { print \$(NF - back) }"; }
click_on() { click "$(word "$1" 1)" "$(word "$1" 0)"; }
# Lets this many seconds of the story pass.
pass() {
  survey
  local end
  end=$(word time 0 | awk "{ print \$1 + $1 }")
  until awk "BEGIN { exit !($(word time 0) >= $end) }"; do survey; done
}
# The mean brightness of a part of the screen.
brightness() { import -window root -crop "$1" -colorspace gray -format '%[fx:mean]' info:; }

set_mark
expect "the garden opens" 'ada appears'
xdotool search --name 'Drama Princess' windowmove 0 0 windowfocus
expect "actors live by themselves" 'begins .* \((object|task)\)'
pass 3
shot 1-garden

press p
await 'pause on'
survey
before=$(word time 0)
survey
check "P stops the story" "$before == $(word time 0)"
click_on 'object ada'
xdotool key p
expect "a click on an actor makes it the avatar" 'the avatar is ada'
press Tab
expect "Tab goes on to the next" 'the avatar is ben'
press Escape
expect "Esc lets go" 'the avatar is -'
press Tab
await 'the avatar is ada'

survey
before=$(word camera 0)
xdotool click --repeat 5 4
survey
check "the wheel zooms in" "$(word camera 0) < $before"
before=$(word camera 2)
xdotool keydown Left
survey && survey
xdotool keyup Left
check "an arrow turns the camera" "$(word camera 2) < $before"

pass 1
click 760 470
expect "a click on the ground walks there" 'ada ends go_to \(done\)'

# Each key, the way that it leads along the camera's right and back, in which the survey's x and z are turned.
for way in 'd 1 0' 's 0 1' 'a -1 0' 'w 0 -1'; do
  read -r key right back <<<"$way"
  survey
  x=$(word 'object ada' 5) z=$(word 'object ada' 3) yaw=$(word camera 2)
  xdotool keydown "$key"
  pass 1
  set_mark && xdotool keyup "$key"
  await 'ada ends follow_input'
  survey
  dx="($(word 'object ada' 5) - $x)" dz="($(word 'object ada' 3) - $z)"
  check "${key^} steers" "$right * ($dx * cos($yaw) - $dz * sin($yaw)) + $back * ($dx * sin($yaw) + $dz * cos($yaw)) > 0.5"
done

press space
expect "Space adds an actor" 'villager-1 appears'
press b
expect "B drops a ball" 'ball-[0-9]+ appears'
expect "heads turn to it" 'looks at ball-'
pass 0.5
shot 2-ball

press p
await 'pause on'
survey && survey
before=$(brightness 100x40+1165+15)
press o
await 'overlay on'
survey && survey && survey
check "O shows the overlay" "$(brightness 100x40+1165+15) < $before - 0.05"
shot 3-overlay
press o
await 'overlay off'
before=$(brightness 200x150+15+15)
press h
await 'help off'
survey && survey && survey
check "H hides the controls" "$(brightness 200x150+15+15) > $before + 0.05"
xdotool key h
click_on 'button .*alone'
xdotool key p
expect "a click on the strip chooses an Opportunity" 'ada begins .* \(choice\)'
! grep -q 'ada begins go_to' <(since_mark) || fail "the click went through the strip"
xdotool mousemove 640 100

press c
expect "C plays the cut-scene" 'cut-scene picnic begins'
expect "its lines are spoken" 'eli says: Is there cake'
pass 0.5
shot 4-cutscene
await 'ada plays hug'
pass 0.7
shot 5-hug
press x
expect "X skips it" 'cut-scene picnic ends \(skipped\)'

! grep -E 'ERROR|panicked' "$log" || fail "the log has errors"
echo "Every control works. The screenshots are in $out."
