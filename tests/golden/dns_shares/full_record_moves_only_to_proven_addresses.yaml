# A gateway whose record is full leaves its clusters only once the new ones have passed their probes.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {labels: {side: old}}
      Cluster/b: {labels: {side: old}}
      Cluster/c: {labels: {side: new}}
      Cluster/d: {labels: {side: new}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: side=old}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: /healthz}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: fails, 192.0.2.4: fails}
  - patch: {Gateway/web: {annotations: {kuadrant.io/placement: side=new}}}
  - wait: 5m
    expect: {delivered: [a, b, c, d], dns: {www.example.com: a=100}}
  - probes: {192.0.2.3: passes, 192.0.2.4: passes}
    expect: {dns: {www.example.com: c=100 d=100}}
  - wait: 5m
    expect: {delivered: [c, d]}
