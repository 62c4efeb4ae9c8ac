# pack the sources as a rock for `luarocks install`, in the given folder or in build
need git luarocks zip
mkdir -p "${1:-$root/build}"
folder=$(cd "${1:-$root/build}" && pwd)
version=$(sed -n 's/^project(wayfare VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

git -C "$root" ls-files -z CMakeLists.txt LICENSE README.md csrc docs examples lua |
  tar -C "$root" --null -T - --transform "s,^,wayfare-$version/," -czf "$folder/wayfare-$version.tar.gz"
cd "$folder"
quietly luarocks pack "$root/rockspec/wayfare-$version-1.rockspec"
echo "$folder/wayfare-$version-1.src.rock"
