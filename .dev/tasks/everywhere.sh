# check that every Lua, compiler and system gives the pinned answers; NAME... checks only those
source "$root/.dev/windows.sh"
source "$root/.dev/qemu.sh"
cd "$root"

# Each Lua once, and each compiler at each level. The first three are builds that the specs use too.
all=(5.4 jit 5.2-portable 5.1-O0 5.3-clang 5.5-clang-O0 arm x86 windows)
scenes=spec/scenes/run.lua

check() {
  local unoptimized=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0) runner=()
  [[ $1 != *clang* ]] || need clang
  case $1 in
    5.4 | jit) build "$1" "$1" ;;
    5.2-portable) build_portable 5.2 ;;
    5.1-O0) build "$1" 5.1 "${unoptimized[@]}" ;;
    5.3-clang) build "$1" 5.3 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-march=native ;;
    5.5-clang-O0) build "$1" 5.5 -DCMAKE_C_COMPILER=clang "${unoptimized[@]}" ;;
    arm) runner=(cross_lua aarch64) ;;
    x86) runner=(cross_lua i686) ;;
    windows)
      build_windows_module
      runner=(windows_luajit)
      ;;
  esac
  "${runner[@]:-$lua}" "$scenes"
}

(($#)) || set -- "${all[@]}"
for name in "$@"; do
  [[ " ${all[*]} " == *" $name "* ]] || fail "no build '$name'; there are: ${all[*]}"
done
failed=0
for name in "$@"; do
  printf '%-13s ' "$name"
  # Left of `||`, a check would carry on after a failed build, and try the stale module.
  check "$name" &
  wait $! || failed=$((failed + 1))
done
echo "everywhere: $(($# - failed)) passed, $failed failed"
((failed == 0))
