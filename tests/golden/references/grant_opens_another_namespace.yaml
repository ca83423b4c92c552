# Under a ReferenceGrant, a Secret of another namespace is delivered with a grant of its own, in the mapped namespaces.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamNamespace: "edge-{namespace}"}}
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
      listeners: {https: Accepted}
      says:
        - "objects.0.spec.listeners.0.tls.certificateRefs.0.namespace: edge-vault$"
        - "objects.1.metadata.namespace: edge-vault$"
        - "objects.2.spec.from.0.namespace: edge-shop$"
        - "objects.2.spec.to.0.name: tls$"
