# A grant to the Gateway does not open a Secret to a set, and a grant to ListenerSets does.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/vault/tls: {certificate: {names: [www.example.com]}}
      ListenerSet/own:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{namespace: vault, name: tls}]}
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret}]
    expect: {listeners: {secure.own.shop: RefNotPermitted}}
  - apply:
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: ListenerSet, namespace: shop}]
          to: [{group: "", kind: Secret}]
    expect:
      listeners: {secure.own.shop: Accepted}
      says: [secretCopies.vault/tls]
