# A check on a gateway with no host in DNS says that it is idle.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["Enforced=False Idle: no host of the gateway is in DNS"]
