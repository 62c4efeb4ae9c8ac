# play examples/skirmish, or the given game, in LÖVE
need love
build jit jit
exec love "${1:-$root/examples/skirmish}" "${@:2}"
