# What every task shares. WAYFARE_LUA picks the runtime: 5.1 to 5.5, or jit.
runtime=${WAYFARE_LUA:-5.4}
cores=$(getconf _NPROCESSORS_ONLN)
cache=${XDG_CACHE_HOME:-~/.cache}/wayfare
export WAYFARE_DATA=${WAYFARE_DATA:-$root/../shared/data}

version=$(sed -n 's/^project(wayfare VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

# The rocks that the command and the file readers load.
rocks=(lua-argparse lua-dkjson lua-expat lua-zlib)

fail() {
  echo "dev: $*" >&2
  exit 2
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# alone NAME COMMAND...: runs the command while no other task holds the lock of that name.
# What is installed serves every checkout, so they share the locks for installing.
alone() {
  local locks=$root/build/locks
  [[ ! $1 =~ ^(packages|conda)$ ]] || locks=$cache/locks
  mkdir -p "$locks"
  (
    if command -v flock >/dev/null; then flock 9; fi
    "${@:2}" 9>&-
  ) 9>"$locks/$1"
}

install_packages() {
  local sudo=()
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install $*"
    sudo=(sudo)
  fi
  echo "dev: installing $*" >&2
  quietly "${sudo[@]}" apt-get update -qq
  quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "$@"
}

# need PACKAGE...: installs the Debian packages that are missing. Elsewhere it names them.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "dev: this needs your system's equivalents of: $*" >&2
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || alone packages install_packages "${missing[@]}"
}

# debian_source PACKAGE FOLDER: unpacks a Debian source package as FOLDER. It keeps package lists
# of its own, so the system needs no deb-src lines.
debian_source() {
  [[ -d $2 ]] && return
  need dpkg-dev xz-utils
  local work=$root/build/sources
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
  rm -rf "${work:?}/$1"
  mkdir -p "$work/lists/partial" "$work/$1" "$(dirname "$2")"
  # An image may come without package lists, which name the mirrors. Installing fetches them.
  [[ $(apt-get indextargets 'Origin: Debian') ]] || alone packages install_packages dpkg-dev
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
    'Created-By: Packages' | sort -u >"$work/sources.list"
  quietly "${apt[@]}" update
  (cd "$work/$1" && quietly "${apt[@]}" source --download-only "$1")
  quietly dpkg-source --extract "$work/$1"/*.dsc "$work/$1/tree"
  mv "$work/$1/tree" "$2"
}

install_from_conda() {
  [[ ! -x $3/bin/$4 ]] || return 0
  command -v micromamba >/dev/null ||
    fail "this needs $1 $2: put it on PATH, or install micromamba to get it from conda-forge"
  echo "dev: installing $1 $2 in $3" >&2
  quietly micromamba create -y -q -p "$3" -c conda-forge "$1=$2"
}

# conda_prefix PACKAGE VERSION [PROGRAM]: prints the folder of a program that Debian lacks, after
# installing it from conda-forge into the user's cache if it is not there yet.
conda_prefix() {
  local prefix=$cache/$1-$2
  alone conda install_from_conda "$1" "$2" "$prefix" "${3:-$1}" || exit 2
  echo "$prefix"
}

# tool NAME: prints the path of a program that Debian lacks, from PATH or else from conda-forge.
tool() {
  command -v "$1" && return
  local prefix
  case $1 in
    stylua) prefix=$(conda_prefix "$1" 2.5.2) || exit ;;
    lua-language-server) prefix=$(conda_prefix "$1" 3.17.1) || exit ;;
    actionlint) prefix=$(conda_prefix "$1" 1.7.12) || exit ;;
    biome) prefix=$(conda_prefix "$1" 2.4.10) || exit ;;
    tsc) prefix=$(conda_prefix typescript 5.9.3 tsc) || exit ;;
    zig) prefix=$(conda_prefix "$1" 0.15.2) || exit ;;
  esac
  echo "$prefix/bin/$1"
}

# find_lua RUNTIME: installs it with its headers. Sets $lua to the interpreter, and $lua_options to
# what CMake needs to find it.
find_lua() {
  lua=lua$1
  lua_options=(-DWAYFARE_LUA="$1")
  case $1 in
    jit) need luajit libluajit-5.1-dev ;;
    5.1) need lua5.1 liblua5.1-0-dev ;;
    5.[234]) need "lua$1" "liblua$1-dev" ;;
    5.5)
      command -v "$lua" >/dev/null && return
      local prefix
      prefix=$(conda_prefix lua 5.5)
      lua=$prefix/bin/lua
      lua_options+=(-DLUA_INCLUDE_DIR="$prefix/include" -DLUA_EXECUTABLE="$lua")
      ;;
    *) fail "WAYFARE_LUA must be 5.1, 5.2, 5.3, 5.4, 5.5 or jit, not '$1'" ;;
  esac
}

# luajit_headers: prints the folder of LuaJIT's headers, which serve for every system.
luajit_headers() {
  local folder folders=({/usr,/usr/local,/opt/homebrew}/include/luajit-2.*)
  need libluajit-5.1-dev
  [[ ! ${LUAJIT_INCLUDE_DIR:-} ]] || folders=("$LUAJIT_INCLUDE_DIR")
  for folder in "${folders[@]}"; do
    [[ -f $folder/luajit.h ]] && echo "$folder" && return
  done
  fail "no luajit.h: install LuaJIT's headers, or set LUAJIT_INCLUDE_DIR to their folder"
}

# compile FOLDER [CMAKE OPTION...]
compile() {
  [[ -f $1/Makefile ]] || quietly cmake -G "Unix Makefiles" -S "$root" -B "$1" \
    -DCMAKE_RULE_MESSAGES=OFF -DWAYFARE_STATIC=OFF "${@:2}"
  quietly cmake --build "$1" --parallel "$cores"
}

# build NAME RUNTIME [CMAKE OPTION...]: builds the module in build/NAME, and points $lua and Lua's
# search paths at it.
build() {
  local name=$1
  need gcc libc6-dev make cmake libzstd-dev
  find_lua "$2"
  alone "$name" compile "$root/build/$name" "${lua_options[@]}" -DWAYFARE_WERROR=ON "${@:3}"
  unset "${!LUA_PATH_@}" "${!LUA_CPATH_@}"
  export WAYFARE_INTERPRETER=$lua
  export LUA_PATH="$root/lua/?.lua;$root/lua/?/init.lua;$root/?.lua;;"
  export LUA_CPATH="$root/build/$name/?.so;;"
}

# build_portable RUNTIME: builds with no vector intrinsics, and with an unsigned char as on ARM.
build_portable() {
  build "$1-portable" "$1" -DCMAKE_C_FLAGS="-DWF_PORTABLE -funsigned-char"
}
