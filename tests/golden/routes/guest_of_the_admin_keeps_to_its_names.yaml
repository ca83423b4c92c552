# On the admin's wildcard listener, a tenant's route can have only that tenant's names.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/pilotage-system/all:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners: [{name: web, protocol: HTTP, port: 80, hostname: "*.apps.test", allowedRoutes: {namespaces: {from: All}}}]
      HTTPRoute/own: {spec: {parentRefs: [{namespace: pilotage-system, name: all}], hostnames: [www.shop.apps.test]}}
      HTTPRoute/theirs: {spec: {parentRefs: [{namespace: pilotage-system, name: all}], hostnames: [www.bank.apps.test]}}
      HTTPRoute/every: {spec: {parentRefs: [{namespace: pilotage-system, name: all}]}}
    expect:
      of: {pilotage-system/all: {objects: {a: [Gateway/pilotage-system/all, HTTPRoute/shop/own]}}}
      says: [shop/theirs.parents...HostnameNotPermitted, shop/every.parents...HostnameNotPermitted]
