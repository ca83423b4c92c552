# `applyConfiguration` merges listeners by name, and `jsonPatch` takes `JSONPatch{}` and variables.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80}, {name: admin, protocol: HTTP, port: 81}]}
      TransformPolicy/port:
        spec:
          cel:
            applyConfiguration: 'Object{spec: Object.spec{listeners: [Object.spec.listeners{name: "admin", port: 9000}]}}'
      TransformPolicy/label:
        spec:
          cel:
            variables: [{name: key, expression: 'jsonpatch.escapeKey("example.com/cluster")'}]
            jsonPatch: '[JSONPatch{op: "add", path: "/metadata/labels/" + variables.key, value: cluster.name}]'
    expect:
      held: false
      hosts: {a: [http, admin]}
      says: ["listeners.0.port: 80$", "listeners.1.port: 9000$", "labels.example.com/cluster: a$"]
