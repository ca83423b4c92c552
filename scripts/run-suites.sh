#!/usr/bin/env bash
# Runs the tests of one tier, several suites at a time. `./dev test` calls this once the tier's tools are on PATH.
#
# Usage: run-suites.sh quick|servers|all [SUITE]
#
# Cargo is asked which suites there are, so a new suite is in the tier `servers` unless QUICK names it.
#
# A test that needs more than the rest of its suite is marked `#[ignore = "needs A and B"]`, in the words that
# `is_available` knows. It runs where all of its needs are met, and is reported as ignored elsewhere. Any other
# `#[ignore]` fails the run, because no tier would ever run that test.
#
# PILOTAGE_TEST_JOBS sets how many suites run at a time. With PILOTAGE_TEST_STRICT=1, a test that the tier should
# run but this machine cannot, as for lack of test data, fails the run.
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
source scripts/common.sh

# The suites that need only Rust. `unit` and `doc` stand for the unit tests and the doctests of every crate.
QUICK='golden unit architecture crds cel fuzz init doc'
# These start first, longest first, so that no long suite is left to run alone at the end. `manual`, `demo` and `pods`
# stand for check-docs.sh, demo.sh and pods/run.sh.
SLOWEST='faults pods accidents e2e manual rollouts ingress install operation demo dns sharing name_servers ui offline
authoring webhook distribution sandbox preview'

tier=${1:-}
case $#:$tier in
    [12]:quick | [12]:servers | [12]:all) ;;
    *) die "usage: $0 quick|servers|all [SUITE]" ;;
esac

# Prints the arguments by which `cargo test` selects a suite.
cargo_targets() {
    case $1 in
        unit) echo --lib --bins ;;
        doc) echo --doc ;;
        *) echo --test "$1" ;;
    esac
}

# Succeeds if this tier, on this machine, meets one need of an ignored test.
is_available() {
    case $1 in
        'the tools of ./dev test') [ "$tier" != quick ] ;;
        './dev test --all') [ "$tier" = all ] ;;
        'test data '*) [ -e "${PILOTAGE_TEST_DATA:-../shared/data}/${1#test data }" ] ;;
        'a network namespace') unshare -rn true 2>/dev/null ;;
        'root on Debian') [ "$(id -u)" = 0 ] && has apt-get && unshare --net --mount --pid --fork true 2>/dev/null ;;
        *) die "no tier provides \"$1\": see is_available in scripts/run-suites.sh" ;;
    esac
}

# Sets `unmet` to `tier` if a test with this reason belongs to a higher tier, to `machine` if only this machine lacks
# something, and to nothing if the test can run.
find_unmet_need() {
    local needs=${1#needs } need
    unmet=''
    while IFS= read -r need; do
        if ! is_available "$need"; then
            case $need in
                *'./dev test'*) unmet=tier ;;
                *) unmet=${unmet:-machine} ;;
            esac
        fi
    done <<<"${needs// and /$'\n'}"
}

run_cargo_suite() {
    local targets cargo listing line name unmet status=0 flags=()
    read -ra targets <<<"$(cargo_targets "$1")"
    cargo=(cargo test --locked --workspace --no-fail-fast "${targets[@]}")
    if [ "$1" = doc ]; then
        "${cargo[@]}"
        return
    fi
    # `--list` leaves out the reasons. With `--bench` the harness runs no test, and prints the reason of each.
    listing=$("${cargo[@]}" -- --bench --ignored) || return
    while IFS= read -r line; do
        [[ $line == 'test '*' ... ignored'* ]] || continue
        [[ $line == *' ... ignored, needs '* ]] || die "$line: give the reason as #[ignore = \"needs ...\"]"
        find_unmet_need "${line#* ... ignored, }"
        [ -n "$unmet" ] || continue
        echo "$line"
        name=${line#test }
        flags+=(--skip "${name%% *}")
        if [ "$unmet" = machine ] && [ "${PILOTAGE_TEST_STRICT:-}" = 1 ]; then
            echo "error: this run must not skip the test above"
            status=1
        fi
    done <<<"$listing"
    # These tests spend their time waiting for TTLs, so more of them run at once than there are cores.
    [ "$1" != rollouts ] || flags+=(--test-threads 8)
    "${cargo[@]}" -- --include-ignored --exact ${flags[@]+"${flags[@]}"} && return "$status"
}

run_pods() {
    local reason='needs ./dev test --all and root on Debian and test data crds' unmet
    find_unmet_need "$reason"
    [ -n "$unmet" ] || exec scripts/pods/run.sh
    echo "test real_pods ... ignored, $reason"
    [ "$unmet" = tier ] || [ "${PILOTAGE_TEST_STRICT:-}" != 1 ]
}

run_suite() {
    case $1 in
        manual) RUSTC=$WASM_RUSTC scripts/check-docs.sh ;;
        demo) scripts/demo.sh ;;
        pods) run_pods ;;
        *) run_cargo_suite "$1" ;;
    esac
}

# Runs one suite and prints its output in one piece, so that it does not mix with that of another suite.
report_suite() {
    local output result=passed
    output=$(run_suite "$1" 2>&1) || result=FAILED
    printf '\n==> Suite %s\n%s\n' "$1" "$output"
    # A log is often cut to its end, so the end of a failed suite's output is printed again there.
    if [ "$result" = FAILED ] && [ -n "${SUITE_FAILURES:-}" ]; then
        printf '\n==> The end of the failed suite %s\n%s\n' "$1" "$(tail -n 100 <<<"$output")" >>"$SUITE_FAILURES"
    fi
    {
        printf '%-14s %s in %d s\n' "$1" "$result" "$SECONDS"
        sed -n 's/^test \(.* \.\.\. ignored.*\)/    \1/p' <<<"$output"
    } >>"${SUITE_SUMMARY:-/dev/stdout}"
    [ "$result" = passed ]
}

workspace_suites() {
    cargo metadata --no-deps --format-version 1 | grep -o '"kind":\["test"\],[^}]*' | sed 's/.*"name":"\([^"]*\)".*/\1/'
}

# Most suites spend much of their time waiting for a server, so one more suite runs than there are cores. Each suite
# has threads of its own and its sandbox takes over 1 GiB, hence the ceiling.
default_jobs() {
    local cores
    cores=$(getconf _NPROCESSORS_ONLN)
    echo $((cores < 4 ? cores + 1 : 4))
}

if [ $# = 2 ]; then
    report_suite "$2"
    exit
fi

# Everything is compiled first, because a compiler would hold the lock that every other suite's cargo waits for.
if [ "$tier" = quick ]; then
    suites=$QUICK
    # shellcheck disable=SC2046 # Each word is an argument.
    cargo test --locked --workspace --no-run $(for suite in ${QUICK% doc}; do cargo_targets "$suite"; done)
else
    suites="$SLOWEST $(workspace_suites) $QUICK"
    cargo test --locked --workspace --no-run
fi

SUITE_SUMMARY=$(mktemp) SUITE_FAILURES=$(mktemp)
export SUITE_SUMMARY SUITE_FAILURES
exit_on_signals
trap 'rm -f "$SUITE_SUMMARY" "$SUITE_FAILURES"' EXIT
status=0
tr ' ' '\n' <<<"$suites" | awk '!seen[$0]++' |
    xargs -P "${PILOTAGE_TEST_JOBS:-$(default_jobs)}" -n 1 scripts/run-suites.sh "$tier" || status=1
cat "$SUITE_FAILURES"
say "Suites, and the tests that they ignored"
cat "$SUITE_SUMMARY"
exit "$status"
