# [TARGET] [SECONDS]: fuzz one of spec/fuzz/targets, or each; a FILE in place of SECONDS is replayed
need clang libclang-rt-14-dev "${rocks[@]}" lua-cjson
folder=$root/build/fuzz
sanitizers=address,undefined,float-cast-overflow

targets=()
if [[ ${1:-} && ! $1 =~ ^[0-9]+$ ]]; then
  targets=("$1")
  shift
else
  for file in "$root"/spec/fuzz/targets/*.lua; do targets+=("$(basename "$file" .lua)"); done
fi
[[ -f $root/spec/fuzz/targets/${targets[0]}.lua ]] ||
  fail "no such target: ${targets[0]} (see spec/fuzz/targets)"
seconds=${1:-60}
[[ $seconds =~ ^[1-9][0-9]*$ || -f $seconds ]] || fail "expected seconds or a file, got '$seconds'"

build fuzz 5.4 -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_C_FLAGS="-O1 -fsanitize=fuzzer-no-link,$sanitizers -fno-sanitize-recover=all"
export ASAN_OPTIONS=malloc_context_size=4:quarantine_size_mb=32:${ASAN_OPTIONS:-}
export UBSAN_OPTIONS=print_stacktrace=1

for target in "${targets[@]}"; do
  work=$folder/$target
  mkdir -p "$work/corpus"
  clang -std=c11 -O2 -g -Wall -Wextra -Werror -isystem /usr/include/lua5.4 -DTARGET="\"$target\"" \
    -c "$root/spec/fuzz/driver.c" -o "$work/driver.o"
  clang -fsanitize="fuzzer,$sanitizers" -rdynamic "$work/driver.o" -llua5.4 -o "$work/fuzzer"
  if [[ -f $seconds ]]; then
    "$work/fuzzer" "$seconds"
    continue
  fi
  WAYFARE_LUA=5.4 "$root/dev" lua "$root/spec/fuzz/write_seeds.lua" "$target" "$work"
  # Leaks are looked for only at the end: with a collector, every input seems to leak.
  if ! "$work/fuzzer" "$work/corpus" -dict="$work/words" -artifact_prefix="$work/" -max_len=8192 \
    -max_total_time="$seconds" -timeout=10 -print_funcs=0 -detect_leaks=0 \
    -malloc_limit_mb=256 >"$work/log" 2>&1; then
    sed -n '/^#[0-9]/h; /^#[0-9]/!H; ${x;p}' "$work/log" >&2
    echo "fuzz: $target failed; replay it with ./dev fuzz $target FILE" >&2
    exit 1
  fi
  echo "fuzz: $target: $(tail -n 1 "$work/log")"
done
