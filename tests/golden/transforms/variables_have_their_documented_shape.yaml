# The variables cluster, gateway and object have exactly these fields, and none has a Secret's data.
steps:
  - apply:
      Cluster/a:
        annotations:
          note: visible
          pilotage.dev/taints: "gpu=a:NoSchedule"
          kubectl.kubernetes.io/last-applied-configuration: hunter2
        stringData: {config: hunter2}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {tolerations: [{operator: Exists}]}}
      TransformPolicy/change:
        spec: {cel: {mergePatch: '{"spec": {"seen": {"cluster": cluster, "gateway": gateway, "object": object}}}'}}
    expect:
      says: ["seen.cluster.annotations.note: visible"]
      never: [hunter2]
