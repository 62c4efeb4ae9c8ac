# Building the playground. Whatever is fetched or compiled for it stays in build/playground.
playground=$root/examples/playground
playground_build=$root/build/playground
export NODE_PATH=$playground_build/node_modules

install_libraries() {
  local installed=$playground_build/installed.json
  cmp -s "$playground/package-lock.json" "$installed" && return
  need nodejs
  command -v npm >/dev/null || need npm
  mkdir -p "$playground_build"
  cp "$playground"/package{,-lock}.json "$playground_build"
  quietly npm ci --prefix "$playground_build" --ignore-scripts --no-audit --no-fund
  cp "$playground/package-lock.json" "$installed"
}

compile_wasm() {
  local sources=$playground_build/lua folder=$playground_build/wasm
  if [[ ! -d $sources ]]; then
    debian_source lua5.4 "$sources"
    # Debian's luaconf.h includes this file, which its packaging would write.
    echo '#define DEB_HOST_MULTIARCH "wasm32"' >"$sources/src/lua5.4-deb-multiarch.h"
  fi
  # Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere would not find.
  local -x NODE_PATH=/usr/share/nodejs
  [[ -f $folder/Makefile ]] || quietly emcmake cmake -G "Unix Makefiles" -S "$playground" \
    -B "$folder" -DCMAKE_BUILD_TYPE=Release -DLUA_INCLUDE_DIR="$sources/src"
  quietly cmake --build "$folder" --parallel "$cores"
}

# The notices of all that is in the site, each under the name of its folder.
licenses() {
  local file
  echo "wayfare"
  cat "$root/LICENSE"
  for file in "$playground_build"/lua/debian/copyright /usr/share/doc/{lua-dkjson,emscripten}/copyright \
    "$NODE_PATH"/{,@*/}*/LICENSE*; do
    [[ $file != */playwright-core/* ]] || continue
    printf '\n\n==== %s\n\n' "$(basename "$(dirname "${file/debian\//}")")"
    cat "$file"
  done
}

# write_site FOLDER
write_site() {
  need emscripten esbuild cmake make lua-dkjson
  alone playground-libraries install_libraries
  alone playground compile_wasm
  # lua.js stays a file of its own, so that the tests can ask it for the pinned answers.
  esbuild "$playground"/page/{main.js,worker.js,lua.js,style.css} --outdir="$1" --log-level=warning \
    --bundle --minify --format=esm --loader:.lua=text --external:./lua.js \
    --alias:wayfare-wasm="$playground_build/wasm/wayfare.js" \
    --alias:dkjson.lua=/usr/share/lua/5.4/dkjson.lua
  cp "$playground/page/index.html" "$playground_build/wasm/wayfare.wasm" "$1"
  licenses >"$1/licenses.txt"
}

# with_browser ARGUMENT...: writes the site where spec/playground/browser.mjs finds it, and runs Node.js.
with_browser() {
  need chromium
  write_site "$playground_build/site"
  cd "$root"
  node "$@"
}
