# Clusters on which a transform fails in one way share one problem, and other failures get their own.
steps:
  - apply:
      Cluster/a: {labels: {class: Bad}}
      Cluster/b: {labels: {class: Bad}}
      Cluster/c: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec: {cel: {mergePatch: '{"metadata": {"labels": {"class": cluster.labels.class + "!"}}}'}}
    expect:
      delivered: []
      says: ["not a valid label value...(on a, b)", no such key...(on c)]
