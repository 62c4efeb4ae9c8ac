# run the given spec files, with any of busted's options; WAYFARE_SANITIZE=1 adds ASan and UBSan
source "$root/.dev/specs.sh"
run_specs "$@"
