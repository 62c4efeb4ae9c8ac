# make a wayfare/ folder for LÖVE, in the given game folder or in build/bundle
source "$root/.dev/bundle.sh"
usage="usage: ./dev bundle [FOLDER] [--only NAME[,NAME...]]

Makes FOLDER/wayfare, or build/bundle/wayfare, and prints its path. It has a binary for each of
  ${targets[*]}
--only takes some of these, or linux, windows or macos for all of a system's, or none
for a host that has wayfare's module linked in."

game='' only='' chosen=()

# choose NAMES: adds the targets that a list with commas stands for.
choose() {
  local name names target found
  IFS=', ' read -ra names <<<"$1"
  ((${#names[@]})) || fail "--only: expected some of: ${targets[*]}"
  only=1
  for name in "${names[@]}"; do
    [[ $name != none ]] || continue
    found=''
    for target in "${targets[@]}"; do
      [[ $target- == "${name/#macos/osx}"-* ]] || continue
      found=1
      [[ " ${chosen[*]:-} " == *" $target "* ]] || chosen+=("$target")
    done
    [[ $found ]] || fail "--only: no system '$name'; there are: ${targets[*]}"
  done
}

while (($#)); do
  case $1 in
    -h | --help) echo "$usage" && exit ;;
    --only) choose "${2:-}" && shift ;;
    --only=*) choose "${1#*=}" ;;
    -*) fail "no option '$1'"$'\n'"$usage" ;;
    *)
      [[ ! $game ]] || fail "expected one folder, got '$game' and '$1'"
      game=$1
      ;;
  esac
  shift
done

game=${game:-$root/build/bundle}
[[ $only ]] || chosen=("${targets[@]}")
bundle "$game" ${chosen[@]+"${chosen[@]}"}
echo "$game/wayfare"
