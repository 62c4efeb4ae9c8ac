# test the playground in Chromium: all of spec/playground, or the given files
source "$root/.dev/playground.sh"
(($#)) || set -- "$root"/spec/playground/*_test.mjs

# The last line gives the counts as .ci/run reads them.
with_browser --test --test-concurrency=1 --test-reporter=spec "$@" | awk '
  { print }
  $2 == "pass" { passed = $3 }
  $2 == "fail" || $2 == "cancelled" { failed += $3 }
  END { printf "playground: %d passed, %d failed\n", passed, failed }'
