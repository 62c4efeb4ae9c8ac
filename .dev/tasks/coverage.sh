# report the lines of csrc/core that the specs run; build/coverage/missed.txt lists the others
source "$root/.dev/specs.sh"
folder=$root/build/coverage
need "${spec_packages[@]}"
build coverage "$runtime" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS="-Og --coverage"
find "$folder" -name '*.gcda' -delete
cd "$root"
status=0
export GCOV_ERROR_FILE=/dev/null # one spec forbids a command to write files, and reads its errors
"$lua" "$(command -v busted)" "$@" || status=$?

# Prints "FILE LINE RAN TEXT" once for each line of code. A header's line has run if it has in any
# of the files that include it.
lines() {
  find "$folder" -name '*.gcno' -path '*/csrc/*' -exec gcov --stdout {} + 2>/dev/null |
    awk -F: -v root="$root/" '
      $3 == "Source" && $2 == 0 { file = substr($4, length(root) + 1) }
      file ~ /^csrc\/core\// && $1 ~ /^ *([0-9]+\*?|#####)$/ {
        line = file " " ($2 + 0)
        ran[line] = ran[line] || $1 !~ /#/
        text[line] = substr($0, length($1 $2) + 3)
      }
      END { for (line in ran) print line, ran[line], text[line] }' |
    LC_ALL=C sort -k1,1 -k2,2n
}

lines | awk -v missed="$folder/missed.txt" '
  function report(name, hits, count) {
    printf "%-18s %5d of %5d lines  %5.1f%%\n", name, hits, count, 100 * hits / count
  }
  BEGIN { printf "" >missed }
  {
    subject = $1
    sub(/\/[^\/]*$/, "", subject)
    if (!count[subject]++) subjects[++last] = subject
    hits[subject] += $3
    all_hits += $3
  }
  !$3 { sub(/ /, ":"); sub(/ 0 +/, ": "); print >missed }
  END {
    if (NR == 0) { print "dev: gcov reported no lines"; exit 1 }
    for (i = 1; i <= last; i++) report(subjects[i], hits[subjects[i]], count[subjects[i]])
    report("csrc/core", all_hits, NR)
  }'
exit "$status"
