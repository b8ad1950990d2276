#!/usr/bin/env bash
# Runs stress.cpp over each build of the kernel, under AddressSanitizer with UBSan and under
# ThreadSanitizer. An argument is the seed for other positions and moments.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

seed=${1:-0}

builds=(portable)
if grep -qsw avx2 /proc/cpuinfo; then builds+=(avx2); fi

check() {
    local build=$1 sanitizers=$2 program="$scratch/$1-$2"
    local flags=(-std=c++20 -O1 -g1 -Ikernel -pthread -D_GLIBCXX_ASSERTIONS)
    flags+=("-fsanitize=$sanitizers" -fno-sanitize-recover=all)
    if [[ $build == avx2 ]]; then flags+=(-mavx2 -mbmi -mbmi2 -mpopcnt); fi
    # As one translation unit: most of a sanitized build's time goes on the shared headers.
    printf '#include "%s"\n' tests/kernel/stress.cpp "${sources[@]}" |
        "${CXX:-c++}" "${flags[@]}" -x c++ - -o "$program"
    TSAN_OPTIONS=halt_on_error=1 "$program" "$seed" 2>&1 | sed "s/^/$build, $sanitizers: /"
}

jobs=()
for build in "${builds[@]}"; do
    for sanitizers in address,undefined thread; do
        check "$build" "$sanitizers" &
        jobs+=($!)
    done
done

status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
exit $status
