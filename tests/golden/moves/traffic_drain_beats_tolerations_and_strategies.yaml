# A traffic drain takes a cluster out of DNS and leaves its gateway, whatever the tenant's policies say.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      PlacementPolicy/web: {spec: {tolerations: [{operator: Exists}]}}
      DNSHealthCheck/check: {spec: {minRecords: 3, cel: {weight: "100"}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch: {Cluster/a: {annotations: {pilotage.dev/taints: "pilotage.dev/no-traffic:NoSchedule"}}}
    expect:
      dns: {www.example.com: b=100 c=100}
      delivered: [a, b, c]
      says: ["dns: Leaving"]
  - wait: 60s
    expect:
      says: ["dns: Drained"]
  - patch: {Cluster/a: {annotations: {pilotage.dev/taints: null}}}
    expect:
      dns: {www.example.com: a=100 b=100 c=100}
