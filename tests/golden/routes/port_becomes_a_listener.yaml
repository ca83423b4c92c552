# A parent that is chosen by port is named by listener in the clusters, where a transform may have changed the port.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: one, protocol: HTTP, port: 80}
            - {name: two, protocol: HTTP, port: 81}
      TransformPolicy/port: {spec: {jsonPatch: [{op: replace, path: /spec/listeners/0/port, value: 8080}]}}
      HTTPRoute/api: {spec: {parentRefs: [{name: web, port: 80}, {name: elsewhere}]}}
    expect:
      says: ["objects.1.spec.parentRefs.0.sectionName: one"]
      never: [objects.1.spec.parentRefs.0.port, objects.1.spec.parentRefs.1]
