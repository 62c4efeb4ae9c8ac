# Making the folder that a LÖVE game drops in.
source "$root/.dev/windows.sh"

# scope_module FILE: prints lua/wayfare/FILE with the bundle's own `require` in front. That shares
# the first line, so line numbers in errors stay true.
scope_module() {
  local name=/${1%.lua}
  name=${name%/init}
  printf 'local require = require((...):gsub("[./]init$", "")%s .. ".scope"); ' \
    "${name:+:sub(1, -$((${#name} + 1)))}"
  cat "$root/lua/wayfare/$1"
}

# bundle FOLDER: makes FOLDER/wayfare, with binaries for this system and, on Debian, for Windows.
# Binaries for other systems that are already there stay.
bundle() {
  local out=$1/wayfare file
  if [[ -e $out && ! -f $out/scope.lua ]]; then
    fail "$out is not a bundle: move it away, or name another folder"
  fi
  build native jit -DWAYFARE_ZSTD=OFF
  mkdir -p "$out/native"
  find "$out" -name '*.lua' -delete
  cp "$root"/lua/bundle/*.lua "$root/LICENSE" "$out"
  while read -r file; do
    mkdir -p "$out/$(dirname "$file")"
    case $file in
      types/*) cp "$root/lua/wayfare/$file" "$out/$file" ;;
      *) scope_module "$file" >"$out/$file" ;;
    esac
  done < <(cd "$root/lua/wayfare" && find . -name '*.lua' ! -path './cli/*' | cut -c3-)
  luajit -e 'print(("return %q"):format(require("wayfare.core").version))' >"$out/version.lua"

  # `install` makes a new file; writing over the old one would crash a game that is running.
  install "$root/build/native/wayfare/core.so" \
    "$out/native/$(luajit -e 'print((jit.os .. "-" .. jit.arch):lower())').so"
  if command -v dpkg-query >/dev/null; then
    build_windows_module
    install "$root/build/windows/wayfare/core.dll" "$out/native/windows-x64.dll"
  fi
}
