# The last release, built from the history.
previous_commit=74ad329
previous=$root/build/release-$previous_commit

# build_previous: unpacks it as $previous, and builds its module in $previous/$runtime. Call it
# after `build`.
build_previous() {
  mkdir -p "$previous"
  [[ -f $previous/CMakeLists.txt ]] || git -C "$root" archive "$previous_commit" | tar -x -C "$previous"
  root=$previous compile "$previous/$runtime" "${lua_options[@]}"
}

# A shallow clone lacks it.
has_previous() {
  git -C "$root" cat-file -e "$previous_commit" 2>/dev/null
}
