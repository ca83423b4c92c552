# The admin's wildcard, granted to a tenant, is delivered to a shared cluster.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      ReferenceGrant/pilotage-system/grant:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}]
          to: [{group: "", kind: Secret}]
      Secret/pilotage-system/wild: {certificate: {names: ["*.shop.apps.test", "*.apps.test"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.shop.apps.test
              tls: {certificateRefs: [{namespace: pilotage-system, name: wild}]}
    expect:
      says: [secretCopies.pilotage-system/wild]
      never: [deliveries.a.names.1]
