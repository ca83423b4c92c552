# With --cluster-namespace, Argo CD's cluster Secrets there are the shared clusters.
flags: {cluster-namespace: argocd}
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/ignored: {}
      Secret/argocd/argo: {labels: {argocd.argoproj.io/secret-type: cluster}}
      Gateway/web: {}
      PlacementPolicy/rule: {}
    expect: {chosen: [argo]}
