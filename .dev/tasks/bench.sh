# run every benchmark, or one: ./dev bench NAME [OPTIONS] runs bench/NAME.lua
if [[ ${1:-} == playground ]]; then
  source "$root/.dev/playground.sh"
  with_browser bench/playground.mjs
  exit
fi

need libtcod-dev libsdl2-dev lua-argparse lua-dkjson lua-expat lua-zlib
build "$runtime" "$runtime"
quietly cmake "$root/build/$runtime" -DWAYFARE_BENCH=ON
build "$runtime" "$runtime"
cd "$root"

# The last release is built from the history, to be timed in the same run.
release=74ad329
baseline=$root/build/release-$release
if git cat-file -e "$release" 2>/dev/null; then
  mkdir -p "$baseline"
  [[ -f $baseline/CMakeLists.txt ]] || git archive "$release" | tar -x -C "$baseline"
  root=$baseline compile "$baseline/$runtime" "${lua_options[@]}"
  export WAYFARE_BASELINE=$baseline/$runtime/wayfare/core.so
fi

if (($#)); then
  exec "$lua" "bench/$1.lua" "${@:2}"
fi
for benchmark in bench/*.lua; do
  "$lua" "$benchmark"
done
./dev bench playground
