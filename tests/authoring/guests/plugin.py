"""The four examples in one plugin, since each build costs a compilation. `params.do` makes it misbehave."""

import logging
import time

import certificate
import health
import placement
import transform as transformation

from pilotage_sdk import Choice, Json, Placement

select, transform, weigh = certificate.select, transformation.transform, health.weigh


def check(params: Json) -> None:
    for key, example in [("regions", placement), ("ports", transformation), ("percent", health)]:
        if key in params:
            example.check(params)


def place(input: Placement) -> list[Choice]:
    cluster = input.candidates[0]
    match input.params.get("do"):
        case "fail":
            print("about to fail on", cluster.name)
            raise RuntimeError("no luck")
        case "describe":
            flags = [str(flag).lower() for flag in (cluster.shared, cluster.placed, cluster.ready)]
            print(cluster.name, *cluster.labels, cluster.annotation("note"), *flags, input.gateway["metadata"]["name"])
            return [cluster.choose(score=1.5, weight=7)]
        case "observe":
            print(cluster.property("nodes"), f"[{cluster.state}]", cluster.since, len(cluster.gateways), input.now)
            return [cluster.choose()]
        case "overweigh":
            return [cluster.choose(weight=256)]
        case "return-names":
            return [cluster.name]
        case "read-clock":
            logging.getLogger().error("the year is %d", time.gmtime().tm_year)
            return [cluster.choose()]
        case "read-file":
            open("/plugin.py")
        case "import":
            import csv  # noqa: F401
        case "loop":
            while True:
                pass
    return placement.place(input)
