# shellcheck shell=bash
# The demo's narration, its checks, and the life of its sandbox.

# Seconds that a check may take to come true.
CHECK_TIMEOUT=120

# Moves to a new folder, which will be the sandbox's.
begin() {
    case "$*" in
        '') keep=no ;;
        --keep) keep=yes ;;
        *) die "usage: ./dev demo [--keep]" ;;
    esac
    folder=$(temporary_folder demo)
    is_up=no
    exit_on_signals
    trap finish EXIT
    cd "$folder" || exit
    isolate_kubectl "$folder"
}

# Starts the sandbox, and sets HTTPS_PORT.
start_sandbox() {
    # With an owner, the sandbox ends even if this script is killed outright.
    [ "$keep" = yes ] || set -- "$@" --owner $$
    run pilotage sandbox up --dir "$folder" "$@"
    is_up=yes
    use_sandbox_kubectl
    HTTPS_PORT=$(sandbox_value httpsPort)
    export HTTPS_PORT
}

sandbox_value() {
    sed -n "s/^ *\"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" sandbox.json
}

# The id of one of the sandbox's processes, if it is running.
pid_of() {
    local pid
    pid=$(sed -n 's/^ *"pid": \([0-9]*\).*/\1/p' ".sandbox/state/processes/$1.json")
    kill -0 "$pid" && echo "$pid"
}

finish() {
    local status=$?
    # A second Ctrl-C must not cut the clean-up short.
    trap '' HUP INT PIPE TERM
    set +e
    cd / || exit
    case $status in
        129 | 130 | 141 | 143) remove_sandbox ;;
        0) if [ "$keep" = yes ]; then explain_kept; else remove_sandbox; fi ;;
        *) report_failure ;;
    esac
    exit "$status"
}

remove_sandbox() {
    pilotage sandbox down --dir "$folder"
    rm -rf "$folder"
}

report_failure() {
    local logs=$folder/logs
    if [ "$keep" = yes ] && [ "$is_up" = yes ]; then
        explain_kept
    elif [ -d "$logs" ]; then
        logs=$(temporary_folder demo-logs)
        cp "$folder"/logs/* "$logs"
        remove_sandbox
    else
        remove_sandbox
        die "THE DEMO FAILED before any server had started"
    fi
    printf '\nerror: THE DEMO FAILED. The logs are in %s\n' "$logs" >&2
}

explain_kept() {
    local pilotage kubectl
    pilotage=$(type -P pilotage)
    kubectl=$(type -P kubectl)
    step "The sandbox is still running. To use it:"
    printf "  export PATH=%q:\"\$PATH\":%q\n" "${pilotage%/*}" "${kubectl%/*}"
    printf '  export KUBECONFIG=%q\n' "$KUBECONFIG"
    printf '  pilotage status\n'
    printf "  curl -i --noproxy '*' --cacert %q --resolve %s https://%s/\n" \
        "${TRUSTED:-}" "$HOST:$HTTPS_PORT:127.0.0.11" "$HOST:$HTTPS_PORT"
    printf 'To end it:\n  pilotage sandbox down --dir %q && rm -r %q\n' "$folder" "$folder"
}

step() {
    printf '\n==> %s\n' "$*"
}

# Shows a command, and runs it.
run() {
    printf '$ %s\n' "$*"
    "$@"
}

# run_expecting STATUS COMMAND...
run_expecting() {
    local wanted=$1 status=0
    shift
    run "$@" || status=$?
    [ "$status" = "$wanted" ] || die "$* ended with $status, not $wanted"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || die "$1 failed: $output"
}

# Shows the manifest on standard input, and applies it to the hub with these flags.
apply() {
    local manifest
    manifest=$(cat)
    printf '$ kubectl apply -f -\n  | %s\n' "${manifest//$'\n'/$'\n'  | }"
    kubectl apply -f - "$@" <<<"$manifest"
}

# expect CLAIM PATTERN COMMAND...: waits until the command succeeds with output that matches the glob.
expect() {
    local claim=$1 pattern=$2 deadline=$((SECONDS + CHECK_TIMEOUT)) found
    shift 2
    # shellcheck disable=SC2053 # The pattern is meant as one.
    until found=$("$@" 2>last-error) && [[ $found == $pattern ]]; do
        [ "$SECONDS" -lt "$deadline" ] ||
            die "after $CHECK_TIMEOUT s it is not true that $claim"$'\n'"  wanted: $pattern"$'\n'"  found:  $found $(cat last-error)"
        sleep 0.3
    done
    printf 'ok: %s\n' "$claim"
}
