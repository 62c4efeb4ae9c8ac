# Making the folder that a LÖVE game drops in.
source "$root/.dev/binaries.sh"

# scope_module FILE: prints lua/wayfare/FILE with the bundle's own `require` in front. That shares
# the first line, so line numbers in errors stay true.
scope_module() {
  local name=/${1%.lua}
  name=${name%/init}
  printf 'local require = require((...):gsub("[./]init$", "")%s .. ".scope"); ' \
    "${name:+:sub(1, -$((${#name} + 1)))}"
  cat "$root/lua/wayfare/$1"
}

# copy_lua_files FOLDER
copy_lua_files() {
  local file
  cp "$root"/lua/bundle/*.lua "$root/LICENSE" "$1"
  while read -r file; do
    mkdir -p "$1/$(dirname "$file")"
    case $file in
      types/*) cp "$root/lua/wayfare/$file" "$1/$file" ;;
      *) scope_module "$file" >"$1/$file" ;;
    esac
  done < <(cd "$root/lua/wayfare" && find . -name '*.lua' ! -path './cli/*' | cut -c3-)
  echo "return \"$version\"" >"$1/version.lua"
}

# build_binaries FOLDER TARGET...: tries them all, so that one run names every one that fails.
build_binaries() {
  local target status failed=()
  for target in "${@:2}"; do
    # Left of `||`, a build would carry on after a failed step.
    set +e
    (set -e; build_binary "$target" "$1")
    status=$?
    set -e
    if ((status == 0)); then echo "dev: built $(binary_name "$target")" >&2; else failed+=("$target"); fi
  done
  ((${#failed[@]} == 0)) ||
    fail "could not build ${failed[*]}, so nothing was written. --only chooses the systems."
}

# keep_others OLD NEW: copies what an earlier bundle has and the new one lacks, but for Lua files.
keep_others() {
  local file
  while read -r file; do
    [[ ! -e $2/$file ]] || continue
    mkdir -p "$2/$(dirname "$file")"
    cp -pP "$1/$file" "$2/$file"
    echo "dev: kept $file as it was" >&2
  done < <(cd "$1" && find . ! -type d ! -name '*.lua' | cut -c3- | sort)
}

# bundle FOLDER TARGET...: makes FOLDER/wayfare. It is built elsewhere and renamed into place, so a
# failure leaves what was there, and a game that is running keeps the binary that it has loaded.
bundle() (
  out=$1/wayfare
  if [[ -e $out && ! -f $out/scope.lua ]]; then
    fail "$out is not a bundle: move it away, or name another folder"
  fi
  [[ ! -L $out ]] || out=$(cd -P "$out" && pwd)
  work=$(mktemp -d) beside=
  trap 'rm -rf "$work" "$beside"' EXIT
  mkdir -p "$work/new/native"
  build_binaries "$work/new/native" "${@:2}"
  copy_lua_files "$work/new"
  [[ ! -e $out ]] || keep_others "$out" "$work/new"

  # A rename is all or nothing only within one file system.
  mkdir -p "$1"
  beside=$(mktemp -d "$out.XXXXXX")
  mv "$work/new" "$beside"
  trap '' INT TERM
  [[ ! -e $out ]] || mv "$out" "$beside/old"
  mv "$beside/new" "$out" || { mv "$beside/old" "$out" && exit 2; }
)
