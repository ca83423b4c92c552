# A transform can change a route for each cluster, but not its parents, nor name a backend without a grant.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
      HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: api, port: 80}]}]}}
      TransformPolicy/local:
        spec:
          kinds: [HTTPRoute]
          cel: {jsonPatch: '[{"op": "replace", "path": "/spec/rules/0/backendRefs/0/name", "value": "api-" + cluster.name}]'}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {says: ["backendRefs.0.name: api-a"]}
  - apply:
      TransformPolicy/local: {spec: {kinds: [HTTPRoute], jsonPatch: [{op: add, path: /spec/parentRefs/0/name, value: other}]}}
    expect: {held: InvalidResult, says: [may not change /spec/parentRefs, "backendRefs.0.name: api-a"]}
  - apply:
      TransformPolicy/local:
        spec: {kinds: [HTTPRoute], jsonPatch: [{op: add, path: /spec/rules/0/backendRefs/0/namespace, value: bank}]}
    expect: {held: InvalidResult, says: [add a ReferenceGrant there, Programmed=False Held]}
