# build, and show a unit's range and route on the map in examples/valley
need "${rocks[@]}"
build "$runtime" "$runtime"
cd "$root"

show() {
  local words=("$1" examples/valley/map.lua --rules examples/valley/rules.lua "${@:2}")
  printf '\n$ ./dev wayfare %s\n\n' "${words[*]}"
  "$lua" lua/wayfare/cli/start.lua "${words[@]}"
}

show reach --unit infantry --from 2,4 --budget 5 --enemy 9,6
show path --unit infantry --from 2,4 --to 17,10 --per-turn 5 --enemy 9,6
