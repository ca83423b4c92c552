#!/usr/bin/env bash
# Checks the manual against the product. `./dev test` runs this with pilotage and kubectl on PATH, the
# plugins built, and RUSTC set to a compiler that can build them.
#
# Usage: check-docs.sh [PAGE...], as in `check-docs.sh README plugins`; with none, every page. A page that
# uses the fleet of how-to-multi-cluster needs that one named too.
#
# - Every `sh` block is run, in one folder, with a new shell for each page. A block that several pages
#   have runs once, and one that ends the sandbox in `sandbox` runs last, so pages can share that one.
#   `./dev` and `cargo install` lines are left out: they are what runs this, and check-fresh.sh.
# - A page whose commands need more than the sandbox says `<!-- run by tests/FILE -->` on a line of its own.
#   That test must name the page, and runs its `sh` blocks in place of this script.
# - Every line of a `text output` block must be in the output of the `sh` block before it.
# - Every `yaml` block, and every here-document with one of our kinds, must pass `pilotage plan`.
#   YAML that is no manifest has a second word that says what it is, as in `yaml values`.
# - Every link must lead to a file.
# - Every flag in `--help` must be in the manual, and a `--flag` in the manual's text must be in `--help`,
#   unless its line names another program.
set -euo pipefail
shopt -s nullglob
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

PAGES=("$root/README.md" "$root"/docs/*.md)
# The other pages may use the fleet and the gateway that this one leaves.
FIRST=how-to-multi-cluster
# Blocks that are only shown.
SHOWN='text|json|cel|rust|wit|python|js|promql|toml|diff|xml|yaml [a-z]+'
OTHER_PROGRAMS='\./dev|[Hh]elm|kubectl|cosign|oras|cargo|componentize|[Tt]raefik|[Ll]imitador|[Ee]xternal-?[Dd][Nn][Ss]|cert-manager|kube-apiserver'

if [ $# -gt 0 ]; then
    PAGES=()
    for name in "$@"; do
        name=$(basename "$name" .md)
        if [ "$name" = README ]; then page=$root/README.md; else page=$root/docs/$name.md; fi
        [ -f "$page" ] || die "the manual has no page $name"
        PAGES+=("$page")
    done
fi
# What is true of the manual as a whole need not be true of some pages.
is_whole=$(($# == 0))

problems=0

problem() {
    printf 'error: %s\n' "$*" >&2
    problems=$((problems + 1))
}

# Writes a page's blocks to blocks/PAGE/LINE.{sh,output,yaml}.
extract() {
    local folder test
    folder=$work/blocks/$(basename "$1" .md)
    mkdir -p "$folder"
    FOLDER=$folder SHOWN=$SHOWN awk '
        function named(line, extension) { return sprintf("%s/%04d.%s", ENVIRON["FOLDER"], line, extension) }
        /^ *```/ {
            if (inside) { close(file); inside = 0; next }
            inside = 1; file = ""; language = $0; sub(/^ *```/, "", language)
            if (language == "sh") file = named(commands = NR, "sh")
            else if (language == "text output") file = named(commands, "output")
            else if (language == "yaml") file = named(NR, "yaml")
            else if (language !~ "^(" ENVIRON["SHOWN"] ")$") {
                print FILENAME ":" NR ": mark this block as one of sh|yaml|" ENVIRON["SHOWN"] >"/dev/stderr"
                exit 1
            }
            next
        }
        !inside || file == "" || /^(\.\/dev|cargo install) / { next }
        { print >file }
        document != "" && /^EOF$/ { close(document); document = "" }
        document != "" { print >document }
        language == "sh" && /<<.?EOF/ { document = named(NR, "document") }
    ' "$1"
    test=$(sed -n 's/^<!-- run by \(.*\) -->$/\1/p' "$1")
    if [ -n "$test" ]; then
        grep -qsF "docs/${1##*/}" "$root/$test" || problem "${1##*/}: $test does not read this page"
        rm -f "$folder"/*.sh
    fi
}

place_of() {
    local name=${1#"$work/blocks/"}
    name=${name%.*}
    echo "${name%/*}.md:$((10#${name#*/}))"
}

check_manifests() {
    local file arguments plugin count=0
    for file in "$work"/blocks/*/*.yaml "$work"/blocks/*/*.document; do
        [[ $file == *.yaml ]] || grep -q 'apiVersion: pilotage.dev/' "$file" || continue
        arguments=(-f "$root/policies/quickstart/clusters.yaml" -f "$root/policies/quickstart/gateway.yaml" -f -)
        for plugin in "$root"/plugins/examples/*; do
            plugin=${plugin##*/}
            if grep -q "name: $plugin" "$file"; then
                arguments+=(--plugin "$plugin=$root/plugins/target/wasm32-unknown-unknown/release/${plugin//-/_}.wasm")
            fi
        done
        pilotage plan "${arguments[@]}" <"$file" >plan.txt 2>&1 ||
            problem "$(place_of "$file"): pilotage plan refuses this example:"$'\n'"$(cat plan.txt)"
        count=$((count + 1))
    done
    ((count > 0 || !is_whole)) || problem "found no manifest in the manual"
    echo "Planned $count manifests"
}

# Runs blocks in one shell, as a reader would type them.
run_blocks() {
    local block line
    [ $# -gt 0 ] || return 0
    for block in "$@"; do
        printf 'echo Running %q >&3\nblock=%q\nsource %q >%q 2>&1\n' "$(place_of "$block")" "$block" "$block" "$block.log"
    done >"$work/page.sh"
    # shellcheck disable=SC2016 # These are for the inner shell.
    if ! "$BASH" -euo pipefail -c 'trap '\''[ $? = 0 ] || cat "$block.log" >&4'\'' EXIT; source "$0"' \
        "$work/page.sh" </dev/null 3>&1 4>&2; then
        problem "the block above failed"
        return
    fi
    for block in "$@"; do
        [ -e "${block%.sh}.output" ] || continue
        while IFS= read -r line; do
            grep -qF -- "$line" "$block.log" ||
                problem "$(place_of "$block"): the output lacks the line"$'\n'"$line"$'\n'"It is:"$'\n'"$(cat "$block.log")"
        done <"${block%.sh}.output"
    done
}

check_commands() {
    local page block sum blocks seen='' last=()
    for page in "$work/blocks/$FIRST" "$work"/blocks/*; do
        blocks=()
        for block in "$page"/*.sh; do
            sum="<$(cksum <"$block")>"
            [[ $seen != *"$sum"* ]] || continue
            seen=$seen$sum
            if grep -q 'pilotage sandbox down --dir sandbox' "$block"; then last+=("$block"); else blocks+=("$block"); fi
        done
        run_blocks ${blocks[@]+"${blocks[@]}"}
    done
    run_blocks ${last[@]+"${last[@]}"}
    ((${#seen} > 0 || !is_whole)) || problem "found no command in the manual"
}

check_links() {
    local page target
    for page in "${PAGES[@]}"; do
        while read -r target; do
            [ -e "${page%/*}/$target" ] || problem "${page##*/}: the link to $target leads nowhere"
        done < <(awk '/^ *```/ {inside = !inside} !inside' "$page" | grep -oE '\]\([^):#]+[)#]' | sed 's/^..//; s/.$//')
    done
}

all_help() {
    local help command
    help=$(pilotage "$@" --help)
    echo "$help"
    sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help" | while read -r command; do
        [ "$command" = help ] || all_help "$@" "$command"
    done
}

check_flags() {
    local flag
    all_help | grep -oE '^ +(-[a-zA-Z], )?--[a-z0-9-]+' | grep -oE -- '--[a-z0-9-]+' | sort -u >flags.txt
    if ((is_whole)); then
        while read -r flag; do
            grep -qE -- "$flag([^a-z0-9-]|\$)" "${PAGES[@]}" || problem "no page mentions the flag $flag"
        done < <(grep -vx -e --help -e --version flags.txt)
    fi
    while read -r flag; do
        grep -qxF -- "$flag" flags.txt || problem "the manual mentions $flag, which pilotage does not have"
    done < <(grep -hvE -- "$OTHER_PROGRAMS" "${PAGES[@]}" | grep -oE -- '`--[a-z][a-z0-9-]*' | tr -d '`' | sort -u)
}

work=$(temporary_folder docs)
exit_on_signals
trap 'cd / && pilotage sandbox down --dir "$work/reader/sandbox" 2>/dev/null; rm -rf "$work"' EXIT
mkdir -p "$work/reader" "$work/cache/pilotage" "$CACHE/programs"
cd "$work/reader"
ln -s "$root/plugins" plugins
# The installed programs are shared; compiled plugins are not.
ln -s "$CACHE/programs" "$work/cache/pilotage/programs"
export XDG_CACHE_HOME=$work/cache
# New plugin projects find the SDK's dependencies built there.
export CARGO_TARGET_DIR=$root/plugins/target
isolate_kubectl "$PWD/sandbox"

for page in "${PAGES[@]}"; do
    extract "$page"
done
check_links
check_flags
check_manifests
check_commands
[ "$problems" = 0 ] || die "the manual has $problems problems"
if ((is_whole)); then echo "The manual is true"; else echo "These pages are true"; fi
