#!/usr/bin/env bash
# Tests the C interface and the C# binding. It needs Rust; on Debian it installs the rest.
# With --generate it only writes the files that are generated from the Rust source.
set -euo pipefail
cd "$(dirname "$0")"

# Optimised Rust may read an empty Option's contents before its tag, and valgrind reports that as an error.
cargo=(cargo --config profile.dev.package.drama-princess.opt-level=0)

if [[ ${1:-} == --generate ]]; then
  DRAMA_GENERATE=1 exec "${cargo[@]}" test --test generated
fi

# With the tests' dependencies, so that the core is built once.
"${cargo[@]}" build --locked --all-targets
libraries=$(cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')/debug

if ! hash cc c++ valgrind mcs mono 2>/dev/null; then
  as_root=()
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends gcc g++ valgrind mono-mcs mono-runtime
fi

say() {
  echo "-- [${SECONDS} s] $*"
}

say "the generated files and the Rust tests"
"${cargo[@]}" test --locked --quiet
built=$(mktemp -d)
trap 'rm -r "$built"' EXIT
export LD_LIBRARY_PATH=$libraries

warnings=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -Iinclude)
shared=(-L"$libraries" -ldrama_princess_c -lpthread)
static=("$libraries/libdrama_princess_c.a" -lpthread -ldl -lm)
valgrind=(valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all)

say "the C tests, under valgrind"
for test in tests/c/*.c; do
  cc -std=c99 -g "${warnings[@]}" "$test" "${shared[@]}" -o "$built/test"
  "${valgrind[@]}" "$built/test"
done

say "the C# tests"
mcs=(mcs -warn:4 -warnaserror -langversion:7)
"${mcs[@]}" -unsafe -target:library -doc:"$built/DramaPrincess.xml" -out:"$built/DramaPrincess.dll" csharp/DramaPrincess/*.cs
"${mcs[@]}" -r:"$built/DramaPrincess.dll" -out:"$built/Tests.exe" tests/csharp/*.cs
mono "$built/Tests.exe"

say "the Unity part, against stand-ins for Unity"
"${mcs[@]}" -r:"$built/DramaPrincess.dll" -out:"$built/Unity.exe" -recurse:'csharp/DramaPrincess.Unity/*.cs' \
  tests/csharp/Runner.cs tests/unity/{StandIns,Tests}.cs
mono "$built/Unity.exe"

say "Unity imports from its own executable on iOS only"
"${mcs[@]}" -out:"$built/ImportNames.exe" tests/unity/ImportNames.cs
expect_import() {
  "${mcs[@]}" -unsafe -target:library -define:"$1" -out:"$built/Player.dll" csharp/DramaPrincess/*.cs
  mono "$built/ImportNames.exe" "$built/Player.dll" | diff <(echo "$2") -
}
expect_import UNITY_IOS __Internal
expect_import 'UNITY_IOS;UNITY_EDITOR' drama_princess_c
expect_import UNITY_ANDROID drama_princess_c

say "the example tells one story in C, C++ and C#, and reaches Rust's hash"
cc -std=c99 -g "${warnings[@]}" examples/toll.c "${shared[@]}" -o "$built/shared"
cc -std=c99 -g "${warnings[@]}" examples/toll.c "${static[@]}" -o "$built/static"
c++ -std=c++11 "${warnings[@]}" -x c++ examples/toll.c "${shared[@]}" -o "$built/c++"
"${mcs[@]}" -r:"$built/DramaPrincess.dll" -out:"$built/Toll.exe" examples/Toll.cs
# The seed needs all 64 bits.
story=(examples/toll.toml 12345678901234567890)
"${valgrind[@]}" "$built/shared" "${story[@]}" >"$built/story"
"${valgrind[@]}" "$built/static" "${story[@]}" | diff "$built/story" -
"$built/c++" "${story[@]}" | diff "$built/story" -
mono "$built/Toll.exe" "${story[@]}" | diff "$built/story" -
"$libraries/examples/toll" "${story[@]}" | diff <(tail -n 1 "$built/story") -
cat "$built/story"
grep -q "The cut-scene is done" "$built/story"
grep -q "bea is at .*\[drink\]" "$built/story"
say "passed"
