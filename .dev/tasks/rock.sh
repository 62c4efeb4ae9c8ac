# pack the sources as a rock for `luarocks install`, in the given folder or in build
need git zip
mkdir -p "${1:-$root/build}"
folder=$(cd "${1:-$root/build}" && pwd)
name=wayfare-$version

git -C "$root" ls-files -z CMakeLists.txt LICENSE README.md csrc docs examples lua |
  tar -C "$root" --null -T - --transform "s,^,$name/," -czf "$folder/$name.tar.gz"
# A source rock is a zip of both. `luarocks pack` would want an absolute address in the rockspec.
rm -f "$folder/$name-1.src.rock"
zip -qj "$folder/$name-1.src.rock" "$root/rockspec/$name-1.rockspec" "$folder/$name.tar.gz"
echo "$folder/$name-1.src.rock"
