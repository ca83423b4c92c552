# A CEL strategy can keep standbys out until the primary fails.
steps:
  - apply:
      Cluster/a: {labels: {priority: "1"}}
      Cluster/b: {labels: {priority: "2"}}
      Cluster/c: {labels: {priority: "2"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check:
        spec:
          path: "/"
          cel:
            weight: "endpoint.healthy && !endpoints.exists(e, e.healthy && int(e.cluster.labels.priority) < int(endpoint.cluster.labels.priority)) ? 100 : 0"
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
    expect: {dns: {www.example.com: a=100}}
  - probes: {192.0.2.1: fails}
    expect: {dns: {www.example.com: b=100 c=100}}
  - probes: {192.0.2.2: fails}
    expect: {dns: {www.example.com: c=100}}
