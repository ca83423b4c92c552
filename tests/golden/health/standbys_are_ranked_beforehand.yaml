# The record has the order in which the strategy would fail over, for name servers that lose the hub.
steps:
  - apply:
      Cluster/a: {labels: {priority: "1"}}
      Cluster/b: {labels: {priority: "3"}}
      Cluster/c: {labels: {priority: "2"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check:
        spec:
          path: "/"
          cel:
            weight: "endpoint.healthy && !endpoints.exists(e, e.healthy && int(e.cluster.labels.priority) < int(endpoint.cluster.labels.priority)) ? 70 : 0"
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
    expect:
      dns: {www.example.com: a=70}
      says: ["endpoints.1.standby.rank: 2$", "endpoints.2.standby.rank: 1$", "endpoints.2.standby.weight: 70$"]
      never: ["endpoints.0.standby"]
  # The failed primary may recover, and then comes first again.
  - probes: {192.0.2.1: fails}
    expect:
      dns: {www.example.com: c=70}
      says: ["endpoints.0.standby.rank: 1$", "endpoints.1.standby.rank: 2$"]
  # A drained cluster is the last resort.
  - patch: {Cluster/b: {annotations: {pilotage.dev/taints: "pilotage.dev/no-traffic:NoSchedule"}}}
    expect: {says: ["endpoints.1.standby.rank: 255$"]}
