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

# The last release is timed in the same run.
source "$root/.dev/previous.sh"
if has_previous; then
  build_previous
  export WAYFARE_BASELINE=$previous/$runtime/wayfare/core.so
fi

if (($#)); then
  exec "$lua" "bench/$1.lua" "${@:2}"
fi
for benchmark in bench/*.lua; do
  "$lua" "$benchmark"
done
./dev bench playground
