# write docs/reference.md from the types; --check only compares; --pin also rewrites spec/docs/api.txt
[[ ${1:-} =~ ^(|--check|--pin)$ ]] || fail "usage: ./dev reference [--check | --pin]"
need lua5.4 lua-filesystem
cd "$root"
export LUA_PATH="./?.lua;;"

manual=$(lua5.4 .dev/reference.lua)
if [[ ${1:-} == --check ]]; then
  diff -u docs/reference.md - <<<"$manual" || fail "docs/reference.md is out of date: run ./dev reference"
else
  printf '%s\n' "$manual" >docs/reference.md
fi
if [[ ${1:-} == --pin ]]; then
  lua5.4 -e 'io.write(require("spec.support.declarations").listing())' >spec/docs/api.txt
fi
