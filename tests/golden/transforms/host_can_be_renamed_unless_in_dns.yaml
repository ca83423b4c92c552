# A transform can rename a listener's host, unless that host is in a zone.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      TransformPolicy/change:
        spec: {jsonPatch: [{op: replace, path: "/spec/listeners/0/hostname", value: a.www.example.com}]}
    expect: {hosts: {a: [a.www.example.com]}, held: false}
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com}}
    expect:
      held: InvalidResult
      says: [no cluster has a listener for www.example.com]
