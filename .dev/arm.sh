# Building for 64-bit ARM Linux, and running the result under qemu.
arm=aarch64-linux-gnu
arm_sources=$root/build/arm-lua/src

build_arm_lua() {
  [[ -f $arm_sources/lua ]] && return
  debian_source lua5.4 "$root/build/arm-lua"
  (
    cd "$arm_sources"
    # Debian's luaconf.h includes this file, which its packaging would write.
    echo "#define DEB_HOST_MULTIARCH \"$arm\"" >lua5.4-deb-multiarch.h
    rm -f luac.c
    quietly "$arm-gcc" -O1 -DLUA_USE_LINUX -Wl,-E -o lua ./*.c -lm -ldl
  )
}

# Builds Lua 5.4 and build/arm/wayfare/core.so.
build_arm_module() {
  need "gcc-$arm" libc6-dev-arm64-cross make cmake
  alone arm build_arm_lua
  alone arm compile "$root/build/arm" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$arm-gcc" \
    -DWAYFARE_LUA=5.4 -DLUA_INCLUDE_DIR="$arm_sources" -DWAYFARE_ZSTD=OFF -DWAYFARE_WERROR=ON
}

# arm_lua ARGUMENT...: runs that Lua, in which `require "wayfare"` finds that module.
arm_lua() {
  need qemu-user
  LUA_PATH_5_4="$root/lua/?.lua;$root/lua/?/init.lua;$root/?.lua" \
    LUA_CPATH_5_4="$root/build/arm/?.so" qemu-aarch64 -L "/usr/$arm" "$arm_sources/lua" "$@"
}
