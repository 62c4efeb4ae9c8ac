# make a wayfare/ folder for LÖVE, in the given game folder or in build/bundle
source "$root/.dev/bundle.sh"
game=${1:-$root/build/bundle}
bundle "$game"
echo "$game/wayfare"
