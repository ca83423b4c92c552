# minRecords adds a dead address only where a weight of 1 keeps it to a sliver of the answers.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", minRecords: 2}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: fails, "2001:db8::2": fails}
    expect: {dns: {www.example.com: a=100 b=1}}
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: RFC2136, secretRef: {name: key}}}}
    expect: {dns: {www.example.com: a=100}}
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com}}
    agents: {b: {addresses: ["2001:db8::2"]}}
    expect: {dns: {www.example.com: a=100}}
