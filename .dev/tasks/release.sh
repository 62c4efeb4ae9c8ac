# make the downloads, in the given folder or in build/dist: the bundle, the rock and their checksums
source "$root/.dev/bundle.sh"
usage="usage: ./dev release [FOLDER]"
[[ ! ${1:-} =~ ^(-h|--help)$ ]] || { echo "$usage" && exit; }
[[ $# -le 1 && ${1:-} != -* ]] || fail "$usage"
need zip
folder=${1:-$root/build/dist}
files=("wayfare-$version.zip" "wayfare-$version-1.src.rock")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
bundle "$work" "${targets[@]}"
"$root/dev" rock "$work" >/dev/null
(
  cd "$work"
  find wayfare -type f | LC_ALL=C sort | zip -qX9 "${files[0]}" -@
  if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
  "${sum[@]}" "${files[@]}" >SHA256SUMS
)
mkdir -p "$folder"
for file in "${files[@]}" SHA256SUMS; do
  mv "$work/$file" "$folder/$file"
  echo "$folder/$file"
done
