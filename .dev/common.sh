# What every task shares. WAYFARE_LUA picks the runtime: 5.1 to 5.5, or jit.
runtime=${WAYFARE_LUA:-5.4}
export WAYFARE_DATA=${WAYFARE_DATA:-$root/../shared/data}

# need PACKAGE...: installs the Debian packages that are missing. Elsewhere it names them.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "dev: this needs your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "dev: installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# build NAME RUNTIME [CMAKE OPTION...]: builds the module in build/NAME, and points $lua and Lua's
# search paths at it.
build() {
  local folder=$root/build/$1 version=$2
  shift 2
  case $version in
    jit) need luajit libluajit-5.1-dev ;;
    5.1) need lua5.1 liblua5.1-0-dev ;;
    *) need "lua$version" "liblua$version-dev" ;;
  esac
  need gcc libc6-dev make cmake libzstd-dev
  [[ -f $folder/Makefile ]] ||
    quietly cmake -S "$root" -B "$folder" -DWAYFARE_LUA="$version" -DWAYFARE_WERROR=ON "$@"
  quietly cmake --build "$folder" --parallel 2
  lua=lua$version
  export LUA_PATH="$root/lua/?.lua;$root/lua/?/init.lua;$root/?.lua;;" LUA_CPATH="$folder/?.so;;"
}
