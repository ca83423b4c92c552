# A ClusterProfile of a cluster's namespace and name adds what its Secret does not say, and registers nothing.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {labels: {region: us}}
      Cluster/c: {}
      ClusterProfile/a: {labels: {region: eu}, status: {properties: [{name: gpus, value: "4"}]}}
      ClusterProfile/b: {labels: {region: eu}, status: {properties: [{name: gpus, value: "4"}]}}
      ClusterProfile/bank/c: {labels: {region: eu}, status: {properties: [{name: gpus, value: "4"}]}}
      ClusterProfile/d: {labels: {region: eu, pilotage.dev/cluster: "true"}}
      Gateway/web: {annotations: {kuadrant.io/placement: region=eu}}
      PlacementPolicy/gpus: {spec: {cel: {filter: 'cluster.properties.gpus == "4"'}}}
    agents: {a: {properties: {}}, b: {properties: {}}, c: {properties: {}}}
    expect: {chosen: [a]}
  - patch: {ClusterProfile/a: {status: {properties: [{name: gpus, value: "0"}]}}, Cluster/b: {labels: {region: null}}}
    expect: {chosen: [b]}
