# minRecords tops up with a healthy address first, and then with the one that is already published.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: fails, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", minRecords: 2}}
    probes: {192.0.2.2: fails}
    expect: {dns: {www.example.com: b=1 c=100}}
  - patch:
      DNSHealthCheck/check: {spec: {cel: {weight: "0"}}}
    expect: {dns: {www.example.com: b=1 c=1}}
