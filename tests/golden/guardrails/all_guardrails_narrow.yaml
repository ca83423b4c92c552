# Every shared PlacementPolicy narrows the candidates, and a rejection names the one at work.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 1, cel: {score: "-int(cluster.labels.cost)"}}}
      PlacementPolicy/pilotage-system/eu-only: {spec: {clusterSelector: {matchLabels: {region: eu}}}}
      PlacementPolicy/pilotage-system/gold: {spec: {cel: {filter: '"tier" in cluster.labels'}}}
    expect:
      chosen: [eu-1]
      held: false
      rejected:
        us-1: "Guardrail: the shared PlacementPolicy eu-only excludes it: region is us, not eu"
        eu-2: "Guardrail: the shared PlacementPolicy gold excludes it: the filter is false"
