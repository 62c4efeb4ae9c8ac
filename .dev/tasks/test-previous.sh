# check that the last release's saves open whole, and that its specs pass, on this build
source "$root/.dev/specs.sh"
source "$root/.dev/previous.sh"
[[ $* =~ ^(|saves|specs)$ ]] || fail "usage: ./dev test-previous [saves | specs]"
[[ $runtime != 5.5 ]] || fail "Debian's busted does not run on Lua 5.5"
need git "${spec_packages[@]}"
has_previous || fail "this needs commit $previous_commit: run git fetch --unshallow"
build "$runtime" "$runtime"
cd "$root"
folder=$root/build/test-previous-$runtime
rm -rf "$folder"

check_saves() {
  build_previous
  mkdir -p "$folder/saves"
  LUA_PATH="$previous/lua/?.lua;$previous/lua/?/init.lua;$root/?.lua;;" \
    LUA_CPATH="$previous/$runtime/?.so;;" "$lua" spec/previous/saves.lua write "$folder/saves"
  "$lua" spec/previous/saves.lua open "$folder/saves"
}

# The old specs, examples and manual, in a tree whose library is today's. The specs compile a module
# of their own beside wayfare's, so they get a copy of the build. Those in LÖVE test the old bundle.
check_specs() {
  local tree=$folder/tree
  mkdir -p "$tree" "$folder/wayfare"
  git archive "$previous_commit" -- . ':!lua' ':!csrc' ':!spec/love' | tar -x -C "$tree"
  cp -R lua csrc "$tree"
  cp "build/$runtime/CMakeCache.txt" "$folder"
  cp "build/$runtime/wayfare/core.so" "$folder/wayfare"
  cd "$tree"
  LUA_PATH="$tree/lua/?.lua;$tree/lua/?/init.lua;$tree/?.lua;;" LUA_CPATH="$folder/?.so;;" \
    "$lua" "$(command -v busted)" --output "$root/spec/previous/report.lua" \
    -Xoutput "$root/spec/previous/differences.lua"
}

[[ $* == specs ]] || check_saves
[[ $* == saves ]] || check_specs
