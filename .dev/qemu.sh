# Building for Linux on another processor, and running the result under qemu. CPU is aarch64 or i686.

need_compiler() {
  local debian=${1/aarch64/arm64}
  need "gcc-$1-linux-gnu" "libc6-dev-${debian/i686/i386}-cross" gcc libc6-dev make cmake
}

# emulate CPU PROGRAM ARGUMENT...
emulate() {
  need qemu-user
  "qemu-${1/i686/i386}" -L "/usr/$1-linux-gnu" -E LD_LIBRARY_PATH="/usr/$1-linux-gnu/lib" "${@:2}"
}

# build_cross_lua CPU: builds Lua 5.4 in build/CPU-lua/src.
build_cross_lua() {
  [[ -f $root/build/$1-lua/src/lua ]] && return
  debian_source lua5.4 "$root/build/$1-lua"
  (
    cd "$root/build/$1-lua/src"
    # Debian's luaconf.h includes this file, which its packaging would write.
    echo "#define DEB_HOST_MULTIARCH \"$1-linux-gnu\"" >lua5.4-deb-multiarch.h
    rm -f luac.c
    quietly "$1-linux-gnu-gcc" -O1 -DLUA_USE_LINUX -Wl,-E -o lua ./*.c -lm -ldl
  )
}

# cross_lua CPU ARGUMENT...: builds Lua 5.4 and the module, and runs the one with the other in reach.
cross_lua() {
  local sources=$root/build/$1-lua/src
  need_compiler "$1"
  alone "$1" build_cross_lua "$1"
  alone "$1" compile "$root/build/$1" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$1-linux-gnu-gcc" \
    -DWAYFARE_LUA=5.4 -DLUA_INCLUDE_DIR="$sources" -DWAYFARE_ZSTD=OFF -DWAYFARE_WERROR=ON
  LUA_PATH_5_4="$root/lua/?.lua;$root/lua/?/init.lua;$root/?.lua" \
    LUA_CPATH_5_4="$root/build/$1/?.so" emulate "$1" "$sources/lua" "${@:2}"
}

# arm_luajit ARGUMENT...: runs LuaJIT for aarch64, and builds it the first time.
arm_luajit() {
  local folder=$root/build/aarch64-luajit
  need_compiler aarch64
  if [[ ! -f $folder/src/luajit ]]; then
    debian_source luajit "$folder"
    quietly make -C "$folder/src" -j"$cores" HOST_CC=gcc CROSS=aarch64-linux-gnu- BUILDMODE=static
  fi
  emulate aarch64 "$folder/src/luajit" "$@"
}
