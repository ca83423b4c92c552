# A key goes only to the clusters where its listener keeps its hostname.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Secret/other: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      TransformPolicy/change:
        spec:
          clusterSelector: {matchLabels: {name: b}}
          jsonPatch: [{op: replace, path: "/spec/listeners/0/port", value: 8443}]
    expect: {objects: {b: [Gateway/shop/web, Secret/shop/tls]}}
  - patch:
      TransformPolicy/change:
        spec: {jsonPatch: [{op: replace, path: "/spec/listeners/0/hostname", value: b.example.com}]}
    expect:
      objects: {a: [Gateway/shop/web, Secret/shop/tls], b: [Gateway/shop/web]}
      held: false
      says: [whose hostname a transform has changed]
  - patch:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/listeners/0/hostname"}]}}
    expect: {objects: {b: [Gateway/shop/web]}, held: false}
  - patch:
      TransformPolicy/change:
        spec: {jsonPatch: [{op: replace, path: "/spec/listeners/0", value: {name: http, protocol: HTTP, port: 80}}]}
    expect: {objects: {b: [Gateway/shop/web]}, held: false}
  - patch:
      TransformPolicy/change:
        spec: {jsonPatch: [{op: replace, path: "/spec/listeners/0/tls/certificateRefs/0/name", value: other}]}
    expect: {objects: {b: [Gateway/shop/web, Secret/shop/other]}, held: false}
