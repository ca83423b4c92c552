#!/usr/bin/env bash
# Checks the manual against the product. `./dev test` runs this with pilotage and kubectl on PATH, the
# plugins built, and RUSTC set to a compiler that can build them.
#
# Usage: check-docs.sh [PAGE...], as in `check-docs.sh README plugins`; with none, every page. A page that
# uses the fleet of getting-started needs that one named too.
#
# - Every `sh` block is run, in one folder, with a new shell for each page. A block that several pages
#   have runs once, and one that ends the sandbox in `sandbox` runs last, so pages can share that one.
#   `./dev` and `cargo install` lines are left out: they are what runs this, and check-fresh.sh.
# - Commands that need more than the sandbox follow a line `<!-- run by tests/FILE -->`. That test must name the
#   page, and runs them in place of this script. Above the first `##` heading, the line covers the whole page;
#   below one, it covers the rest of that section.
# - Every line of a `text output` block must be in the output of the `sh` block before it.
# - Every `yaml` block, and every here-document with one of our kinds, must pass `pilotage plan`.
#   YAML that is no manifest has a second word that says what it is, as in `yaml values`.
# - Every link must lead to a file, and to a heading if it names one. The README must link to every page.
# - Every flag in `--help` must be in the manual, and a `--flag` in the manual's text must be in `--help`,
#   unless its line names another program.
set -euo pipefail
shopt -s nullglob
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

PAGES=("$root/README.md" "$root"/docs/*.md)
# The other pages may use the fleet and the gateway that this one leaves.
FIRST=getting-started
# Blocks that are only shown.
SHOWN='text|json|cel|rust|wit|go|python|js|promql|toml|diff|xml|yaml [a-z]+'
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
        !inside && /^## / { in_section = 1; section_is_tested = 0 }
        /^<!-- run by / { if (in_section) section_is_tested = 1; else page_is_tested = 1 }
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
        language != "sh" || !(page_is_tested || section_is_tested) { print >file }
        document != "" && /^EOF$/ { close(document); document = "" }
        document != "" { print >document }
        language == "sh" && /<<.?EOF/ { document = named(NR, "document") }
    ' "$1"
    while read -r test; do
        grep -qsF "docs/${1##*/}" "$root/$test" || problem "${1##*/}: $test does not read this page"
    done < <(sed -n 's/^<!-- run by \(.*\) -->$/\1/p' "$1")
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

# Prints a page without its fenced blocks.
prose_of() {
    awk '/^ *```/ {inside = !inside} !inside' "$1"
}

# Prints the anchor that GitHub gives each heading of a page.
anchors_of() {
    prose_of "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

check_links() {
    local page link path target pages=("${PAGES[@]}")
    if ((is_whole)); then
        pages+=("$root/CHANGELOG.md" "$root/policies/README.md")
        for page in "$root"/docs/*.md; do
            grep -qF "](docs/${page##*/})" "$root/README.md" || problem "the README does not list ${page##*/}"
        done
    fi
    for page in "${pages[@]}"; do
        while read -r link; do
            path=${link%%#*} target=$page
            [ -z "$path" ] || target=${page%/*}/$path
            if [ ! -e "$target" ]; then
                problem "${page##*/}: the link to $link leads to no file"
            elif [[ $link == *#* ]] && ! grep -qxF -- "${link#*#}" <<<"$(anchors_of "$target")"; then
                problem "${page##*/}: the link to $link leads to no heading"
            fi
        done < <(prose_of "$page" | grep -oE '\]\([^):]+\)' | sed 's/^..//; s/.$//')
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
ln -s "$root/policies" policies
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
