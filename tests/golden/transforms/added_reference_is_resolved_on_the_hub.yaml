# A Secret that a transform names is looked up in the tenant's namespace on the hub, and reported if it is missing.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamNamespace: edge}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec:
          jsonPatch:
            - op: add
              path: "/spec/listeners/-"
              value: {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{namespace: edge, name: tls}]}}
    expect:
      says: ["after its transforms, the Secret shop/tls does not exist"]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com]}}
    expect: {objects: {a: [Gateway/edge/web, Secret/edge/tls]}}
