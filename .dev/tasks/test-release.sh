# make the downloads, inspect each binary, and get the pinned answers from each that can run here
source "$root/.dev/specs.sh"
source "$root/.dev/qemu.sh"
source "$root/.dev/windows.sh"
[[ $* =~ ^(|--native)$ ]] || fail "usage: ./dev test-release [--native], which skips qemu and wine"
need git unzip llvm luajit
folder=$root/build/test-release
rm -rf "$folder"
"$root/dev" release "$folder" >/dev/null
unzip -q "$folder/wayfare-$version.zip" -d "$folder/lib"

# check_answers NAME LUAJIT: an error must also unwind through the binary, which no scene tries.
check_answers() {
  local paths="lib/?.lua;lib/?/init.lua;../../?.lua"
  printf '%-13s ' "$1"
  (cd "$folder" && LUA_PATH=$paths LUA_CPATH='' WINDOWS_LUA_PATH=$paths \
    "$2" -e 'assert(not pcall(require("wayfare").square, 0.5, 0))' ../../spec/scenes/run.lua)
}

check_answers "this system" luajit
if (($# == 0)); then
  check_answers linux-arm64 arm_luajit
  check_answers windows-x64 windows_luajit
  test_windows_bundle "$folder"
fi
run_specs --run=release
