# A cluster loses a key when its ReferenceGrant is deleted, even while a transform holds that cluster.
steps:
  - apply:
      Cluster/a: {}
      Secret/vault/tls: {certificate: {names: [www.example.com]}}
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret}]
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{namespace: vault, name: tls}]}
    expect:
      says: [secretCopies.vault/tls]
  - delete: [ReferenceGrant/vault/grant]
    apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
    expect: {held: PolicyFailed, never: [secretCopies, "objects.1.kind: Secret"]}
