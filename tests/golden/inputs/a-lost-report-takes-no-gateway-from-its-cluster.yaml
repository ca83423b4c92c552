# A report that is no map of strings says nothing about the cluster, so a policy that reads properties moves nothing.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/europe: {spec: {cel: {filter: 'cluster.properties.?region.orValue("") == "eu"'}}}
    agents: {a: {properties: {region: eu}}, b: {properties: {region: eu}}}
    expect: {chosen: [a, b]}
  - agents: {b: {properties: [eu]}}
    restart: true
    expect: {chosen: [a, b], held: MissingProperties}
  - agents: {b: {properties: {region: us}}}
    expect: {chosen: [a], held: false}
