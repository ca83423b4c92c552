#!/usr/bin/env bash
# Sets the chart's default image to REPOSITORY. A binary that is built afterwards has the same default.
set -euo pipefail
if [[ $# != 1 || ! $1 =~ ^[a-z0-9][a-z0-9._:/-]*$ ]]; then
    echo "usage: $0 REPOSITORY, as in registry.example/pilotage" >&2
    exit 2
fi
values=$(dirname -- "${BASH_SOURCE[0]}")/../host/chart/values.yaml
changed=$(sed "s|^image: .*|image: $1|" "$values")
printf '%s\n' "$changed" >"$values"
