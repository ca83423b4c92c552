# An expression that computes the name of a cluster's field gets the properties too.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/region:
        spec:
          params: {from: properties}
          cel: {mergePatch: '{"metadata": {"labels": {"region": dyn(cluster[params.from])[?"region"].orValue("none")}}}'}
    agents: {a: {properties: {region: eu}}}
    expect: {says: ["labels.region: eu$"]}
