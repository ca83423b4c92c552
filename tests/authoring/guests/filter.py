"""The placement rule of the benchmarks."""

from pilotage_sdk import Choice, Placement

REGIONS = {f"region-{number}" for number in range(1, 6)}


def place(input: Placement) -> list[Choice]:
    return [
        cluster.choose()
        for cluster in input.candidates
        if cluster.label("region") in REGIONS and cluster.label("tier") != "tier-0" and cluster.label("env") == "env-1"
    ]
