# Getting ready to run busted.
spec_packages=("${rocks[@]}" lua-busted lua-cjson lua-filesystem lua-sql-sqlite3 bsdutils)

# Builds with ASan and UBSan, and puts first on PATH a copy of the interpreter that loads ASan's
# runtime. Unlike LD_PRELOAD, that reaches every Lua that a spec starts and no other program.
build_sanitized() {
  local folder=$root/build/$runtime-sanitize leaks=1
  need patchelf
  build "$runtime-sanitize" "$runtime" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS="-O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
  if [[ ! -x $folder/interpreter/$lua ]]; then
    mkdir -p "$folder/interpreter"
    patchelf --add-needed "$(gcc -print-file-name=libasan.so)" \
      --output "$folder/interpreter/$lua" "$(command -v "$lua")"
  fi
  # LuaJIT's heap is hidden from the leak detector, which would report all that it points to.
  [[ $runtime != jit ]] || leaks=0
  export PATH=$folder/interpreter:$PATH
  export ASAN_OPTIONS=detect_leaks=$leaks:allocator_may_return_null=1:exitcode=99:${ASAN_OPTIONS:-}
  export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
}

# run_specs ARGUMENT...: installs and builds what the specs need, and becomes busted.
run_specs() {
  [[ $runtime != 5.5 ]] || fail "Debian's busted does not run on Lua 5.5"
  need "${spec_packages[@]}"
  cd "$root"
  if [[ ${WAYFARE_SANITIZE:-} ]]; then
    build_sanitized
  elif [[ ${WAYFARE_PORTABLE:-} ]]; then
    build_portable "$runtime"
  else
    build "$runtime" "$runtime"
  fi
  # Every Lua that a spec starts reads LUA_INIT too.
  [[ $runtime != jit || ${WAYFARE_JIT:-} != off ]] || export LUA_INIT='jit.off()'
  exec "$lua" "$(command -v busted)" "$@"
}
