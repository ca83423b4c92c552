# A host that an edit removes stays in DNS while a held cluster still serves it.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: old, protocol: HTTP, port: 80, hostname: old.example.com}
    agents: {a: {addresses: [192.0.2.1]}}
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
    patch:
      Gateway/web: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    expect: {dns: {old.example.com: a=100}}
  - delete: [TransformPolicy/change]
    run: true
    expect:
      dns: {old.example.com: null}
      says: ["old.example.com: Edited"]
