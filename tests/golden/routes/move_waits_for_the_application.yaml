# A new cluster stays out of DNS, and the old one keeps the gateway, until the application is ready there.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: api, port: 80}]}]}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch: {Gateway/web: {annotations: {kuadrant.io/placement: name=b}}}
    agents: {b: {addresses: [192.0.2.2], unserved: {api: "ResolvedRefs BackendNotReady: no ready endpoint"}}}
    wait: 5m
    expect:
      dns: {www.example.com: a=100}
      states: {a: Draining, b: Pending}
      says: ["a waits for b: it does not serve HTTPRoute/shop/api: no ready endpoint"]
  - agents: {b: {addresses: [192.0.2.2]}}
    run: true
    expect: {dns: {www.example.com: b=100}, delivered: [b]}
  - patch: {Gateway/web: {annotations: {kuadrant.io/placement: "name in (b,c)"}}}
    agents: {c: {addresses: [192.0.2.3], unserved: {api: "ResolvedRefs BackendNotReady: no ready endpoint"}}}
    wait: 5m
    expect: {dns: {www.example.com: b=100}}
