# Cross-building the bundle's binaries. Each is named after LuaJIT's jit.os and jit.arch.
source "$root/.dev/windows.sh"

targets=(linux-x64 linux-arm64 windows-x64 osx-arm64 osx-x64)

# binary_name TARGET: prints the name of its file.
binary_name() {
  if [[ $1 == windows-* ]]; then echo "$1.dll"; else echo "$1.so"; fi
}

# build_with_zig FILE TRIPLE [OPTION...]: zig keeps the objects of unchanged sources in its cache.
build_with_zig() {
  local zig headers file sources=()
  zig=$(tool zig)
  headers=$(luajit_headers)
  while read -r file; do
    sources+=("$file")
  done < <(find "$root"/csrc/{core,bind} -name '*.c' | LC_ALL=C sort)
  quietly "$zig" cc -target "$2" -std=c11 -O3 -ffp-contract=off -Wall -Werror \
    -fvisibility=hidden -fPIC -shared -s -DNDEBUG -DWF_VERSION="\"$version\"" \
    -I "$root/csrc" -isystem "$headers" "${sources[@]}" "${@:3}" -o "$1"
}

# build_binary TARGET FOLDER: puts the target's file there.
build_binary() {
  local file
  file=$2/$(binary_name "$1")
  # The host supplies Lua. The padding is where codesign puts its command when a game is signed.
  local mac=(-undefined dynamic_lookup "-Wl,-headerpad,0x1000" -install_name "@rpath/$1.so")
  # On x86 zig turns conditional moves into branches, and a field then takes 1.4 times as long.
  local x86=(-mllvm -x86-cmov-converter=false)
  case $1 in
    linux-x64) build_with_zig "$file" x86_64-linux-gnu.2.17 -fomit-frame-pointer "${x86[@]}" ;;
    linux-arm64) build_with_zig "$file" aarch64-linux-gnu.2.17 -fomit-frame-pointer ;;
    osx-arm64) build_with_zig "$file" aarch64-macos.11.0 "${mac[@]}" ;;
    osx-x64) build_with_zig "$file" x86_64-macos.10.11 "${mac[@]}" "${x86[@]}" ;;
    windows-x64) # zig would first spend many minutes building mingw's runtime
      build_windows_module
      cp "$root/build/windows/wayfare/core.dll" "$file"
      ;;
  esac
  [[ -s $file ]]
}
