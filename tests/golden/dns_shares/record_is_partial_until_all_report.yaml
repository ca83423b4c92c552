# A host has no record before any cluster reports, and a partial one until all have.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    expect:
      dns: {www.example.com: null}
      says: [DNS waits for a cluster to serve it, "hostsWithoutRecord.0: www.example.com"]
  - agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["partial: true"]
  - agents: {b: {addresses: [192.0.2.2]}}
    expect: {never: [partial]}
