# A route that no cluster serves says nothing about a cluster.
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
      HTTPRoute/api: {}
      HTTPRoute/stale: {}
    agents:
      a: {addresses: [192.0.2.1], unserved: {stale: ResolvedRefs BackendNotFound}}
      b: {addresses: [192.0.2.2], unserved: {stale: ResolvedRefs BackendNotFound}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch: {Gateway/web: {annotations: {kuadrant.io/placement: name=b}}}
    run: true
    expect: {dns: {www.example.com: b=100}, delivered: [b]}
