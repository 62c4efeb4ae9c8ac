# build, and show a unit's range and route on the map in examples/valley
need "${rocks[@]}"
build "$runtime" "$runtime"
cd "$root"

show() {
  local world=("$1" examples/valley/map.lua --rules examples/valley/rules.lua)
  printf '\n$ ./dev wayfare %s \\\n    %s\n\n' "${world[*]}" "${*:2}"
  "$lua" lua/wayfare/cli/start.lua "${world[@]}" "${@:2}"
}

show reach --unit infantry --from 2,4 --budget 5 --enemy 9,6
show path --unit infantry --from 2,4 --to 17,10 --per-turn 5 --enemy 9,6
