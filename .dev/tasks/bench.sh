# run every benchmark, or one: ./dev bench NAME [OPTIONS] runs bench/NAME.lua
need libtcod-dev libsdl2-dev lua-argparse lua-dkjson lua-expat lua-zlib
build "$runtime" "$runtime"
quietly cmake "$root/build/$runtime" -DWAYFARE_BENCH=ON
build "$runtime" "$runtime"
cd "$root"
if (($#)); then
  exec "$lua" "bench/$1.lua" "${@:2}"
fi
for benchmark in bench/*.lua; do
  "$lua" "$benchmark"
done
