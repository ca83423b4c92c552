# A cluster whose Delivery is gone, and cannot be made again, stays in DNS.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [Delivery/a]
    apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
    expect: {delivered: [], dns: {www.example.com: a=100}}
