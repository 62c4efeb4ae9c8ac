# draw the pictures of the docs, or those of some subjects: NAME runs .dev/pictures/NAME.lua
need lua-dkjson lua-expat lua-zlib
build "$runtime" "$runtime"
cd "$root"
mkdir -p docs/pictures
export LUA_PATH="$root/.dev/?.lua;$LUA_PATH"
(($#)) || set -- .dev/pictures/*.lua
for subject in "$@"; do
  "$lua" ".dev/pictures/$(basename "$subject" .lua).lua"
done
