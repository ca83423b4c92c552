# Neither minRecords nor whenAllUnhealthy publishes a cluster that does not enforce the AuthPolicy.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
      DNSHealthCheck/check: {spec: {path: "/", minRecords: 2}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2], objects: {AuthPolicy: {conditions: {Enforced: False Unknown}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100}}
  - probes: {192.0.2.1: fails}
    expect: {dns: {www.example.com: a=100}}
