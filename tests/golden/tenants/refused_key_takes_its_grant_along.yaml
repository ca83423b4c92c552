# A key that a shared cluster may not have leaves no ReferenceGrant behind there.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      ReferenceGrant/vault/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret}]
      Secret/vault/tls: {certificate: {names: ["*.apps.test"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - name: https
              protocol: HTTPS
              port: 443
              hostname: tls.shop.apps.test
              tls: {certificateRefs: [{namespace: vault, name: tls}]}
    expect: {objects: {a: [Gateway/shop/web]}}
