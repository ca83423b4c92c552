# On a shared cluster a route cannot take another tenant's host, nor name what the data plane has for others.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
      HTTPRoute/own: {spec: {hostnames: [www.shop.apps.test]}}
      HTTPRoute/theirs: {spec: {hostnames: [www.bank.apps.test]}}
      HTTPRoute/wide: {spec: {hostnames: ["*.apps.test"]}}
      HTTPRoute/inside: {spec: {rules: [{backendRefs: [{group: traefik.io, kind: TraefikService, name: api@internal}]}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/shop/own]}
      says:
        - "deliveries.a.names.0: www.shop.apps.test"
        - shop/theirs.parents...Accepted=False HostnameNotPermitted
        - shop/wide.parents...Accepted=False HostnameNotPermitted
        - shop/inside.parents...ResolvedRefs=False RefNotPermitted
  - patch: {HTTPRoute/own: {spec: {hostnames: [www.shop.apps.test, www.bank.apps.test]}}}
    run: true
    expect: {objects: {a: [Gateway/shop/web, HTTPRoute/shop/own]}, never: [deliveries...www.bank.apps.test]}
