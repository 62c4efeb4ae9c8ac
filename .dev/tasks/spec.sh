# run the specs, or only the given files, on one runtime; WAYFARE_SANITIZE=1 adds ASan and UBSan
need lua-busted lua-argparse lua-dkjson lua-cjson lua-expat lua-zlib lua-sql-sqlite3
cd "$root"
if [[ ${WAYFARE_SANITIZE:-} ]]; then
  build "$runtime-sanitize" "$runtime" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS="-O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
  export LD_PRELOAD=$(gcc -print-file-name=libasan.so)
else
  build "$runtime" "$runtime"
fi
exec "$lua" "$(command -v busted)" "$@"
