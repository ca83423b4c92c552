# A ReferenceGrant in the wrong namespace, or for another namespace, kind or name, opens nothing.
steps:
  - apply:
      Cluster/a: {}
      Secret/vault/tls: {certificate: {names: [www.example.com]}}
      ReferenceGrant/shop/grant:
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
    expect: {listeners: {https: RefNotPermitted}, objects: {a: [Gateway/shop/web]}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: bank}]
          to: [{group: "", kind: Secret}]
    expect: {listeners: {https: RefNotPermitted}, objects: {a: [Gateway/shop/web]}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}]
          to: [{group: "", kind: Secret}]
    expect: {listeners: {https: RefNotPermitted}, objects: {a: [Gateway/shop/web]}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: ConfigMap}]
    expect: {listeners: {https: RefNotPermitted}, objects: {a: [Gateway/shop/web]}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret, name: another}]
    expect: {listeners: {https: RefNotPermitted}, objects: {a: [Gateway/shop/web]}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret, name: tls}]
    expect:
      listeners: {https: Accepted}
      says: ["objects.1.kind: Secret"]
