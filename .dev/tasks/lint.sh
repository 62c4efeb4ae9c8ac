# check the format, the style and the types of every source file, or of the given ones
need git clang-format clang-tidy lua-check shellcheck
stylua=$(tool stylua)
language_server=$(tool lua-language-server)

# The given files and folders as paths from the root; all that git does not ignore by default.
sources() {
  git ls-files --full-name --cached --others --exclude-standard --deduplicate -- "${@:-$root}"
}

for file in "$@"; do
  [[ -e $file ]] || fail "no such file: $file"
done
c_files=() lua_files=() typed_files=() scripts=() workflows=() web_files=() playground_files=()
while read -r file; do
  [[ -f $root/$file ]] || continue
  case $file in
    spec/samples/*) ;; # frozen as they were written
    .github/workflows/*) workflows+=("$file") ;;
    dev | .ci/* | *.sh | *.sh.in) scripts+=("$file") ;;
    *.c | *.h | *.cpp) c_files+=("$file") ;;
    *.js | *.mjs | *.ts | *.css | *.html | examples/playground/*.json) web_files+=("$file") ;;
    examples/playground/lua/*.lua) lua_files+=("$file") playground_files+=("$file") ;;
    lua/*.lua) lua_files+=("$file") typed_files+=("$file") ;;
    *.lua | *.rockspec | .luacheckrc | .busted) lua_files+=("$file") ;;
  esac
done < <(sources "$@")
cd "$root"

check_c_format() {
  clang-format --dry-run --Werror "${c_files[@]}"
}

# Headers are checked through the files that include them.
check_c_style() {
  need g++ liblua5.4-dev libzstd-dev libtcod-dev libsdl2-dev
  local options='-Icsrc -Icsrc/embed/include -isystem /usr/include/lua5.4'
  options+=' -DWF_HAVE_ZSTD -DWF_VERSION=\\"0\\"'
  # A third of the analyzer's usual steps for each function, as in its own shallow mode.
  options+=' -Xclang -analyzer-config -Xclang max-nodes=75000'
  printf '%s\n' "${c_files[@]}" |
    sed -n "s|\.c$|& -- -std=c11 $options|p; s|\.cpp$|& -- -std=c++11 $options|p" |
    xargs -r -P "$cores" -L 1 clang-tidy --quiet 2>&1 |
    sed '/^[0-9]* warnings\{0,1\} generated/d'
}

check_lua_format() {
  "$stylua" --check --respect-ignores "${lua_files[@]}"
}

check_lua_style() {
  luacheck --quiet --codes --formatter plain "${lua_files[@]}"
}

# lua_types FOLDER SETTINGS FILE...: the server always reads the whole folder; only what it says of
# the chosen files is reported.
lua_types() {
  local folder=$root/build/types
  need lua5.4 lua-dkjson
  mkdir -p "$folder"
  rm -f "$folder/problems.json"
  "$language_server" --check "$root/$1" --checklevel=Warning --configpath "$root/$2" \
    --check_format=json --check_out_path "$folder/problems.json" \
    --logpath "$folder" --metapath "$folder/meta" >"$folder/output.txt" || true
  lua5.4 .dev/type_problems.lua "$folder/problems.json" "${@:3}"
}

check_types() {
  lua_types lua .luarc.json "${typed_files[@]}"
}

check_playground_types() {
  lua_types examples/playground/lua{,/.luarc.json} "${playground_files[@]}"
}

# `dev` sets -e and sources the rest, so one file alone cannot show where a variable is set or used.
check_scripts() {
  shellcheck --shell=bash --exclude=SC1090,SC1091,SC2016,SC2034,SC2154,SC2164 "${scripts[@]}"
}

check_workflows() {
  "$(tool actionlint)" "${workflows[@]}"
}

check_web_style() {
  "$(tool biome)" ci --error-on-warnings --colors=off --no-errors-on-unmatched \
    --config-path .dev/web_style.json "${web_files[@]}"
}

# The page's JSDoc types, checked as a whole. conda's tsc finds its files by CONDA_PREFIX.
check_web_types() {
  source .dev/playground.sh
  local tsc
  tsc=$(tool tsc) && alone playground-libraries install_libraries || return
  CONDA_PREFIX=${tsc%/bin/tsc} "$tsc" --project examples/playground
}

checks=() failed=()
((${#c_files[@]} == 0)) || checks+=(c_format c_style)
((${#lua_files[@]} == 0)) || checks+=(lua_format lua_style)
((${#typed_files[@]} == 0)) || checks+=(types)
((${#playground_files[@]} == 0)) || checks+=(playground_types)
((${#scripts[@]} == 0)) || checks+=(scripts)
((${#workflows[@]} == 0)) || checks+=(workflows)
((${#web_files[@]} == 0)) || checks+=(web_style)
[[ ${web_files[*]:-} != *examples/playground/* ]] || checks+=(web_types)
for check in "${checks[@]}"; do
  "check_$check" || failed+=("${check/_/ }")
done
((${#failed[@]} == 0)) || printf 'lint: failed: %s\n' "${failed[@]}"
echo "lint: $((${#checks[@]} - ${#failed[@]})) passed, ${#failed[@]} failed"
((${#failed[@]} == 0))
