#!/usr/bin/env bash
# Builds the C# binding as a NuGet package, with this machine's native library inside, and prints the package's folder.
# It needs Rust, and the .NET SDK 8 or later.
# Each argument adds a library that was built elsewhere, as RID=FILE: pack.sh win-x64=drama_princess_c.dll
set -euo pipefail
package=$(cd "$(dirname "$0")" && pwd)

fail() {
  echo "$*" >&2
  exit 1
}

# The name by which .NET looks for the library on a platform.
library_name() {
  case $1 in
  win-*) echo drama_princess_c.dll ;;
  osx-*) echo libdrama_princess_c.dylib ;;
  *) echo libdrama_princess_c.so ;;
  esac
}

command -v dotnet >/dev/null || fail "dotnet is not on the PATH. Install the .NET SDK 8 or later."
for argument in "$@"; do
  [[ $argument =~ ^[a-z]+(-[a-z0-9]+)+=(.+)$ ]] || fail "\"$argument\" must be RID=FILE, such as win-x64=drama_princess_c.dll."
  [[ -f ${argument#*=} ]] || fail "There is no file \"${argument#*=}\"."
done

host=$(rustc --print host-tuple)
case $host in
x86_64-*) processor=x64 ;;
aarch64-*) processor=arm64 ;;
*) fail "The .NET name of $host is not known." ;;
esac
case $host in
*-linux-gnu) system=linux ;;
*-windows-*) system=win ;;
*-apple-darwin) system=osx ;;
*) fail "The .NET name of $host is not known." ;;
esac

manifest=(--manifest-path "$package/Cargo.toml")
cargo build --locked --release "${manifest[@]}"
target=$(cargo metadata --format-version 1 --no-deps "${manifest[@]}" | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
version=$(cargo pkgid "${manifest[@]}" | sed 's/.*[#@]//')

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp -r "$package"/csharp/{DramaPrincess,DramaPrincess.csproj,README.md} "$package"/../../LICENSE-* "$scratch"
for argument in "$system-$processor=$target/release/$(library_name "$system-")" "$@"; do
  rid=${argument%%=*}
  mkdir -p "$scratch/runtimes/$rid/native"
  cp "${argument#*=}" "$scratch/runtimes/$rid/native/$(library_name "$rid")"
done
dotnet pack "$scratch" -p:Version="$version" --output "$target/nuget" --disable-build-servers --verbosity quiet >&2
echo "$target/nuget"
