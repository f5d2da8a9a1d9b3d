#!/usr/bin/env bash
# Runs the demo on a virtual display, works every control, and checks its effect in the log or on the screen.
# Usage: drive.sh [FOLDER for the logs and the screenshots] [the demo's options…]
# ACTS picks some of its parts, as in ACTS='quest night'.
# Needs xvfb, xauth, xdotool, imagemagick and a Vulkan driver (mesa-vulkan-drivers will do).
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$here/../../target}
if [[ -z ${ON_VIRTUAL_DISPLAY:-} ]]; then
  cargo build --manifest-path "$here/Cargo.toml"
  ON_VIRTUAL_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0" "$@"
fi

out=${1:-$target/drive}
options=("${@:2}")
mkdir -p "$out"
demo=
window=1280x720
trap '[[ -z $demo ]] || kill "$demo" 2>/dev/null' EXIT

fail() {
  echo "FAILED: $1 (see $log)" >&2
  shot failed
  exit 1
}
shot() { import -window root -crop "$window+0+0" "$out/$1.png"; }
since_mark() { tail -n "+$mark" "$log"; }
# Later checks see only what is logged from now on.
set_mark() { mark=$(($(wc -l <"$log") + 1)); }
press() { set_mark && xdotool key "$@"; }

# Waits for a line of the log. Software rendering can be very slow, so the limit is long.
await() {
  local deadline=$((SECONDS + 300))
  until grep -Eq "$1" <(since_mark); do
    kill -0 "$demo" 2>/dev/null || fail "the demo has quit"
    ((SECONDS < deadline)) || fail "the log never said: $1"
    sleep 0.2
  done
}
expect() { await "$2" && echo "ok: $1"; }
# Arguments: what is being checked, and a condition for awk.
check() {
  awk "BEGIN { exit !($2) }" || fail "$1: $2"
  echo "ok: $1"
}

# Takes the log's name, and more options.
open_demo() {
  log=$out/$1.log
  : >"$log"
  rm -f "$out/$1.save"
  set_mark
  NO_COLOR=1 RUST_LOG=warn,garden_demo=debug "$target/debug/garden-demo" --save "$out/$1.save" "${options[@]}" "${@:2}" 2>"$log" &
  demo=$!
  await ' appears '
  xdotool search --sync --name 'Drama Princess' windowmove 0 0 windowfocus
  window=1280x720
}
# Software rendering is slower with more pixels.
resize() { window=$1x$2 && xdotool search --name 'Drama Princess' windowsize "$1" "$2"; }
# Takes the number of errors that the log should have.
close_demo() {
  (($(grep -Ec 'ERROR|panicked' "$log") == ${1:-0})) || fail "the log has errors"
  kill "$demo"
  wait "$demo" || true
  demo=
}

# Makes the demo log where everything is, which also lets a frame pass.
survey() { press l && await ': time '; }
# The screen is two frames behind the log.
settle() { survey && survey && survey; }
# A word of the survey's first line that matches, counted from that line's end.
word() { since_mark | awk -v back="$2" "/: $1/ && !seen++ { print \$(NF - back) }"; }
x_of() { echo "($(word "object $1 " 5))"; }
z_of() { echo "($(word "object $1 " 3))"; }
gap() { echo "sqrt(($(x_of "$1") - $2) ^ 2 + ($(z_of "$1") - $3) ^ 2)"; }
# Lets this many seconds of the story pass.
pass() {
  survey
  local end
  end=$(word time 0 | awk "{ print \$1 + $1 }")
  until awk "BEGIN { exit !($(word time 0) >= $end) }"; do survey; done
}
hold() { xdotool keydown "$1" && pass "$2" && xdotool keyup "$1"; }
pause() { press p && await 'pause on' && settle; }
# Clicks on a line of the survey while nothing moves, and goes on. It can take a mouse button.
click_on() {
  pause
  local x y
  x=$(word "$1" 1) y=$(word "$1" 0)
  if [[ ! $x$y =~ ^[0-9]+$ ]] || ((x >= ${window%x*} || y >= ${window#*x})); then fail "not on the screen: $1"; fi
  xdotool mousemove "$x" "$y" click "${2:-1}"
  survey
  xdotool mousemove 640 5
  press p
}
# The mean brightness of a part of the screen.
brightness() { import -window root -crop "$1" -colorspace gray -format '%[fx:mean]' info:; }
# How many pixels have nearly this colour.
pixels() {
  import -window root png:- |
    convert - -fuzz 12% -fill black +opaque "$1" -fill white -opaque "$1" -format '%[fx:round(mean*w*h)]' info:
}

# Presses the digit of a button on the strip. If it is not there yet, the story goes on for a moment.
# It can take a key to press before each new try.
pick() {
  local digit tries
  for ((tries = 0; tries < 12; tries++)); do
    press p && await 'pause on' && survey
    digit=$(since_mark | awk -v wanted=": button $1" '/: button / { n++ } $0 ~ wanted && !seen++ { print n }')
    if [[ -n $digit ]]; then
      press "$digit" && survey && press p
      return
    fi
    press p "${@:2}"
    pass 2
  done
  fail "the strip never had: $1"
}
has() { grep -Eq "$1" <(since_mark) && echo 1 || echo 0; }
# Takes the hour to skip to.
skip_to() {
  survey
  local presses
  presses=$(word hour 0 | awk "{ print int($1 - \$1) }")
  for (( ; presses > 0; presses--)); do press t && await 'seconds are skipped'; done
}
fast() { xdotool key f; }

# A world in which nobody gets in the way.
rehearsal() {
  open_demo rehearsal --world "$here/rehearsal.toml"
  resize 660 400
  pause
  before=$(word time 0)
  survey
  check "P stops the story" "$before == $(word time 0)"
  press p
  pass 0.5
  check "P goes on" "$before < $(word time 0)"
  shot 0-rehearsal

  click_on 'object near_mark'
  await 'pause off'
  check "a click on the ground, with no avatar, gives a hint" "$(grep -c 'Become someone first' "$log") == 1"
  press b
  expect "B says so when there is nothing to drop" 'Nothing to drop'
  press c
  expect "C says so when there is no cut-scene" 'no cut-scene'
  press z
  expect "Z raises a Shock" 'host begins cower'
  ! grep -q 'begins ring' "$log" || fail "the bell needs no encouragement"
  click_on 'object bell' 3
  expect "a right click encourages" 'host begins ring with bell'

  # Each key, the word of the survey's camera line that it changes, and which way.
  for way in 'Left 2 <' 'Right 2 >' 'Up 0 <' 'Down 0 >'; do
    read -r key back sign <<<"$way"
    survey
    before=$(word camera "$back")
    hold "$key" 0.2
    check "$key moves the camera" "$(word camera "$back") $sign $before"
  done
  for way in '4 < in' '5 > out'; do
    read -r button sign name <<<"$way"
    survey
    before=$(word camera 0)
    xdotool click --repeat 2 "$button"
    survey
    check "the wheel zooms $name" "$(word camera 0) $sign $before"
  done
  before=$(word centre 1)
  hold a 0.2
  check "with no avatar, A moves the camera" "$(word centre 1) < $before"

  press Tab
  expect "Tab takes an avatar" 'the avatar is guest'
  press Tab
  expect "Tab goes on to the next" 'the avatar is host'
  press Escape
  expect "Esc lets go" 'the avatar is -'
  press Tab
  await 'the avatar is guest'

  # Each key, and the way that it leads along the camera's right and back. The host is on the right.
  for way in 'a -1 0' 's 0 1' 'w 0 -1' 'd 1 0'; do
    read -r key right back <<<"$way"
    survey
    x=$(x_of guest) z=$(z_of guest) yaw=$(word camera 2)
    hold "$key" 0.7
    await 'guest ends follow_input'
    survey
    dx="($(x_of guest) - $x)" dz="($(z_of guest) - $z)"
    along="$right * ($dx * cos($yaw) - $dz * sin($yaw)) + $back * ($dx * sin($yaw) + $dz * cos($yaw))"
    check "${key^} steers that way" "$along > 0.5 && $along > 0.9 * $(gap guest "$x" "$z")"
  done

  set_mark
  xdotool keydown Shift_L keydown a
  await 'guest begins follow_input'
  survey
  x=$(x_of guest) z=$(z_of guest) before=$(word time 0)
  pass 1
  xdotool keyup a keyup Shift_L
  check "Shift runs" "$(gap guest "$x" "$z") > 1.8 * ($(word time 0) - $before)"
  await 'guest ends follow_input'

  click_on 'object near_mark'
  await 'guest ends go_to \(done\)'
  survey
  check "a click on the ground walks there" "$(gap guest "$(x_of near_mark)" "$(z_of near_mark)") < 0.3"

  click_on 'object far_mark'
  await 'host invites guest'
  click_on 'button Yes'
  expect "Yes accepts an invitation" 'guest plays hop'
  await 'host ends greet \(done\)'
  await 'host invites guest'
  survey
  before=$(word time 0)
  click_on 'button No'
  await 'host ends greet \(failed\)'
  survey
  # No answer within 8 s also counts as a refusal.
  check "No declines one" "$(word time 0) < $before + 5"

  press F9
  expect "F9 says so when there is no save" 'Cannot load'
  echo 'not a save' >"$out/rehearsal.save"
  press F9
  expect "a damaged save is refused" 'ERROR'
  survey
  echo "ok: and the story goes on"
  close_demo 1
}

garden() {
  open_demo garden --world "$here/../../behaviours/garden"
  expect "actors live by themselves" 'begins .* \((object|task)\)'
  pass 1
  shot 1-garden
  click_on 'object ada'
  expect "a click on an actor makes it the avatar" 'the avatar is ada'
  xdotool click --repeat 3 4

  press space
  expect "Space adds an actor" 'villager-1 appears'
  press b
  expect "B drops a ball" 'ball-[0-9]+ appears'
  expect "heads turn to it" 'looks at ball-'
  pass 0.5
  shot 2-ball

  pause
  before=$(brightness 100x40+1165+15)
  press o
  expect "the overlay explains the avatar" 'why: ada would choose .*% nothing'
  settle
  check "O shows the overlay" "$(brightness 100x40+1165+15) < $before - 0.05"
  shot 3-overlay
  xdotool mousemove "$(word 'object hana ' 1)" "$(word 'object hana ' 0)"
  expect "and the last decision of whoever is pointed at" 'why: [a-z]+ chose, at .*>'
  settle
  shot 3-why
  xdotool mousemove 640 5
  press o
  settle
  check "O hides it" "$(brightness 100x40+1165+15) > $before - 0.02"
  before=$(pixels '#ffd95e')
  press h
  settle
  check "H hides the controls" "$(pixels '#ffd95e') < $before - 200"
  press h p

  await 'pause off'
  click_on 'button Stretch'
  expect "a click on the strip takes that Opportunity" 'ada begins stretch .* \(choice\)'
  ! grep -q 'ada begins go_to' "$log" || fail "the click went through the strip"

  press c
  expect "C plays the cut-scene" 'cut-scene picnic begins'
  expect "its lines are spoken" 'eli says: Is there cake'
  pass 1
  shot 4-cutscene
  press x
  expect "X skips it" 'cut-scene picnic ends \(skipped\)'
  survey
  check "the cast are where it would have left them" "$(gap ada '(-3.2)' 7.6) < 0.5"
  close_demo
}

quest() {
  open_demo quest
  resize 800 450
  press h Tab
  expect "Tab takes the usual avatar" 'the avatar is Robin'
  survey
  check "the roof over the avatar is lifted" "$(has 'building inn is open at [23]')"
  check "the other roofs stay" "!$(has 'building chapel')"
  before=$(word hour 0)
  press t
  expect "T skips a minute" '60 seconds are skipped'
  survey
  check "which is an hour on the clock" "$(word hour 0) >= $before + 1"
  press f
  expect "F runs fast" 'speed 8'
  press g
  expect "G goes to the quest's arrow" 'Robin ends go_to \(done\)'
  check "and opens the doors on the way" "$(grep -c 'chapel_door opens' "$log")"

  pick 'Ask what is wrong'
  expect "a digit picks from the strip" 'Anselm asks about help'
  settle
  shot 5-question
  press F5
  expect "F5 saves during a question" 'Saved to'
  press F9
  await 'Loaded'
  settle
  click_on 'button What is it worth'
  expect "a click answers it after a load" 'Anselm says: Fivepence'
  await 'Robin ends offer_help'
  # In an hour, Pip has sat down to lessons.
  press t
  await 'seconds are skipped'
  press g
  await 'Robin ends go_to'
  pick 'Talk .Pip' g
  await 'Pip asks about topic'
  pick 'Have you seen'
  expect "a digit answers" 'Pip says: Jackdaw'
  await 'Robin ends talk'
  press g
  expect "the avatar climbs to the loft" 'Robin plays climb'
  await 'Robin ends go_to'

  press F5
  expect "F5 saves" 'Saved to'
  pick 'Search the hay'
  await 'cut-scene in_the_loft begins'
  press x
  expect "X skips the first cut-scene" 'in_the_loft ends \(skipped\)'
  survey
  check "the cup is found all the same" "$(has 'quest is .?found') && $(has 'object cup')"
  press F9
  expect "F9 loads" 'Loaded'
  survey
  check "the cup is lost again" "$(has 'quest is .?searching') && !$(has 'object cup')"
  pick 'Search the hay'
  await 'Robin asks about bargain'
  settle
  shot 6-loft
  pick 'Swear'
  expect "the first cut-scene plays to its end" 'in_the_loft ends \(done\)'

  press g
  await 'Robin ends go_to'
  pick 'Give back the cup'
  await 'cut-scene the_cup_comes_home begins'
  await 'Anselm says: The cup'
  shot 7-chapel
  expect "and so does the second" 'the_cup_comes_home ends \(done\)'
  survey
  check "the quest is done, and the thief spared" "$(has 'quest is .?done') && $(has 'bargain is .?spare')"
  close_demo
}

# The village, from a theft in the market to the next morning.
night() {
  open_demo night
  resize 800 450
  press h
  skip_to 10
  press r
  await 'roofs off'
  survey
  check "R lifts every roof" "$(has 'building chapel is open') && $(has 'building smithy is open')"
  press r
  pass 1
  noon=$(brightness "$window+0+0")
  click_on 'object Sunna '
  expect "a click makes a stallholder the avatar" 'the avatar is Sunna'
  fast
  click_on 'object Osric ' 3
  expect "a right click walks up to someone" 'Sunna begins go_to with Osric'
  await 'Sunna ends go_to'
  fast
  pick 'Steal'
  expect "she steals, and is told who saw it" 'Sunna stole from .* (Seen by|Nobody saw)'
  settle
  shot 8-theft

  press Escape
  await 'the avatar is -'
  skip_to 20.5
  press Tab
  await 'the avatar is Robin'
  pass 1.5
  shot 9-evening
  press Escape
  skip_to 23
  pass 1
  check "the night is dark" "$(brightness "$window+0+0") < $noon - 0.1"
  press Tab
  await 'the avatar is Robin'
  fast
  pick 'Sleep until morning'
  expect "sleep skips the night" 'seconds are skipped'
  expect "and the avatar gets up" 'Robin ends sleep_until_morning \(done\)'
  survey
  check "in the morning" "$(word hour 0) > 6.4 && $(word hour 0) < 7.5"
  close_demo
}

for act in ${ACTS:-rehearsal garden quest night}; do
  case $act in
    rehearsal) rehearsal ;;
    garden) garden ;;
    quest) quest ;;
    night) night ;;
    *) echo "ACTS has '$act'. It can have rehearsal, garden, quest and night." >&2 && exit 2 ;;
  esac
done
echo "Every check has passed. The screenshots are in $out."
