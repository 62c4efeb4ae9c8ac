# Building for 64-bit Windows with mingw-w64, and running the result under wine.
mingw=x86_64-w64-mingw32

# build_windows_module: builds build/windows/wayfare/core.dll. It needs only lua51.dll, which is
# LuaJIT in LÖVE, and Windows' own libraries.
build_windows_module() {
  need gcc-mingw-w64-x86-64-win32 make cmake
  command -v "$mingw-gcc" >/dev/null || fail "this needs mingw-w64: there is no $mingw-gcc on PATH"
  local folder=$root/build/windows headers
  headers=$(luajit_headers)
  if [[ ! -f $folder/liblua51.a ]]; then
    mkdir -p "$folder"
    {
      printf 'LIBRARY lua51.dll\nEXPORTS\n'
      grep -ohE '\blua(L|open|JIT)?_\w+' "$headers"/{lua,lauxlib,lualib,luajit}.h | sort -u
    } >"$folder/lua51.def"
    (cd "$folder" && "$mingw-dlltool" --input-def lua51.def --output-lib liblua51.a)
  fi
  # mingw's own isnan and isfinite set off -Wfloat-conversion.
  alone windows compile "$folder" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc" \
    -DCMAKE_C_FLAGS=-Wno-float-conversion -DCMAKE_MODULE_LINKER_FLAGS="-s -static-libgcc" \
    -DWAYFARE_LUA=jit -DLUA_INCLUDE_DIR="$headers" -DLUA_LIBRARY="$folder/liblua51.a" \
    -DWAYFARE_ZSTD=OFF -DWAYFARE_WERROR=ON
}

# windows_luajit ARGUMENT...: runs LuaJIT for Windows under wine, and builds it the first time.
# `require "wayfare"` finds what build_windows_module made, or only what is on WINDOWS_LUA_PATH.
windows_luajit() {
  need wine wine64 gcc libc6-dev make gcc-mingw-w64-x86-64-win32
  local folder=$root/build/windows-luajit modules="Z:$root/build/windows/?.dll"
  [[ ! ${WINDOWS_LUA_PATH:-} ]] || modules=''
  if [[ ! -f $folder/src/luajit.exe ]]; then
    debian_source luajit "$folder"
    quietly make -C "$folder/src" -j"$cores" HOST_CC=gcc CROSS="$mingw-" TARGET_SYS=Windows
  fi
  WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8 \
    LUA_PATH=${WINDOWS_LUA_PATH-"Z:$root/lua/?.lua;Z:$root/lua/?/init.lua;Z:$root/?.lua"} \
    LUA_CPATH=$modules wine "$folder/src/luajit.exe" "$@"
}

# test_windows_bundle FOLDER: tests FOLDER/lib/wayfare, and writes files beside it.
test_windows_bundle() (
  cd "$1"
  WINDOWS_LUA_PATH="?.lua;?/init.lua" windows_luajit "Z:$root/spec/love/support/windows.lua"
)
