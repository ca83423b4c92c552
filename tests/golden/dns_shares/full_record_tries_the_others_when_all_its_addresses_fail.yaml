# When every address of a full record fails, the addresses outside it are probed in turn until one passes.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
      Cluster/e: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: /healthz}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
      e: {addresses: [192.0.2.5]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
  - probes: {192.0.2.1: fails, 192.0.2.2: fails, 192.0.2.3: unknown}
    expect: {dns: {www.example.com: a=100}, says: ["probes...192.0.2.3"]}
  - probes: {192.0.2.3: fails, 192.0.2.4: fails, 192.0.2.5: passes}
    expect: {dns: {www.example.com: e=100}}
  # The turns wrap around, and come back to an address that has failed before.
  - probes: {192.0.2.2: passes, 192.0.2.5: fails}
    expect: {dns: {www.example.com: b=100}}
