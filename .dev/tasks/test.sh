# build and run all the specs; WAYFARE_LUA picks 5.1 to 5.4 or jit, which also plays in LÖVE
source "$root/.dev/specs.sh"
[[ $runtime != jit ]] || need love xvfb xauth libgl1-mesa-dri zip
run_specs "$@"
