# A cluster's copy has no status, no server-set metadata, and no label or annotation that steers the hub or a GitOps
# tool.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {team: web, app.kubernetes.io/instance: app, kustomize.toolkit.fluxcd.io/name: app}
        annotations:
          kuadrant.io/placement: name
          note: kept
          argocd.argoproj.io/tracking-id: app
          pilotage.dev/source: a/b
          kubectl.kubernetes.io/last-applied-configuration: "{}"
        metadata:
          resourceVersion: "7"
          finalizers: [a.b/c]
          managedFields: [{manager: kubectl}]
          ownerReferences: [{name: o}]
    expect:
      says: ["objects.0.metadata.labels.team: web$", "annotations.note: kept$", "pilotage.dev/source: shop/web$"]
      never:
        - "objects...: app$"
        - objects...kubectl
        - objects...kuadrant.io
        - objects...finalizers
        - objects...ownerReferences
        - objects...uid
        - objects...status
