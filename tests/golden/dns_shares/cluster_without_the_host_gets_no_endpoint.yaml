# A cluster where a transform has renamed a host is not published for that host.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      TransformPolicy/change:
        spec:
          clusterSelector: {matchLabels: {name: b}}
          jsonPatch: [{op: replace, path: "/spec/listeners/0/hostname", value: b.example.com}]
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect: {dns: {www.example.com: a=100, b.example.com: null}}
