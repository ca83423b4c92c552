# A ConfigMap of the hub's namespace is readable once it has the label. Until then it is as good as absent.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      ConfigMap/pilotage-system/prices: {data: {table: "{a: 2, b: 1.5}"}}
      PlacementPolicy/cheap:
        spec:
          count: 1
          paramsFrom: [{name: prices, configMap: {name: prices, key: table, shared: true}}]
          cel: {score: "-params.prices[cluster.name]"}
    expect: {chosen: [], held: MissingReference, says: [pilotage.dev/params]}
  - patch:
      ConfigMap/pilotage-system/prices: {labels: {pilotage.dev/params: "true"}}
    expect: {chosen: [b], held: false}
  - patch:
      ConfigMap/pilotage-system/prices: {data: {table: "{a: 2, b: [1"}}
    expect: {chosen: [b], held: InvalidParams}
  - patch:
      ConfigMap/pilotage-system/prices: {data: {table: "{a: 1, b: 1.5}"}}
    expect: {chosen: [a], held: false}
