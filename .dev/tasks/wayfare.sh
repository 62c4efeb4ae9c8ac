# run the command `wayfare` from the sources: ./dev wayfare --help
need "${rocks[@]}"
build "$runtime" "$runtime"
exec "$lua" "$root/lua/wayfare/cli/start.lua" "$@"
