# A ClusterProfile's version loses its vendor's suffix, which would make it a pre-release.
steps:
  - apply:
      Cluster/a: {}
      ClusterProfile/a: {status: {version: {kubernetes: v1.30.0-eks-036c24b}}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {cel: {filter: 'cluster.properties["kubernetes-version"] == "v1.30.0"'}}}
    agents: {a: {properties: {}}}
    expect: {chosen: [a]}
