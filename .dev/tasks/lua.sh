# run Lua with the freshly built library on its path
build "$runtime" "$runtime"
exec "$lua" "$@"
