# A transform that changes an object's kind, name or namespace holds only the clusters that it selects.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec: {clusterSelector: {matchLabels: {name: b}}, jsonPatch: [{op: add, path: "/apiVersion", value: v1}]}
    expect:
      delivered: [a]
      held: InvalidResult
      states: {a: Pending, b: Held}
      says: ["error: TransformPolicy/shop/change...may not change /apiVersion (on b)"]
  - patch:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/kind", value: Secret}]}}
    expect:
      delivered: [a]
      says: [may not change /kind]
  - patch:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/metadata/name", value: other}]}}
    expect:
      delivered: [a]
      says: [may not change /metadata/name]
  - patch:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/metadata/namespace", value: kube-system}]}}
    expect:
      delivered: [a]
      says: [may not change /metadata/namespace]
  - patch:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "", value: []}]}}
    expect:
      delivered: [a]
      says: [may not change /apiVersion]
