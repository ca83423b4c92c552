# A tenant's malformed check does not replace the shared default, and a sound one does.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/pilotage-system/default: {spec: {path: "/shared"}}
      DNSHealthCheck/check: {spec: {path: own}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["check.path: /shared$"]
  - apply:
      DNSHealthCheck/check: {spec: {path: "/own"}}
    expect:
      says: ["check.path: /own$"]
