# write the playground's site into the given folder, or else serve it on this machine
source "$root/.dev/playground.sh"
[[ $# -le 1 && ${1:-} != -* ]] || fail "usage: ./dev playground [FOLDER]"

if (($#)); then
  write_site "$1"
  echo "$1/index.html"
else
  write_site "$playground_build/site"
  # It takes the first free port from 8000 and prints the address. Without --watch it would end
  # when its input does.
  exec esbuild --servedir="$playground_build/site" --serve=127.0.0.1:0 --watch=forever
fi
