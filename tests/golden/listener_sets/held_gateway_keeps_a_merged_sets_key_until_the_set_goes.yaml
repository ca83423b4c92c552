# A held Delivery keeps a merged set's key through an edit of the set, and loses it when the set is deleted, even if
# another set of that namespace stays.
steps:
  - apply:
      ConfigMap/class: {data: {listenerSets: Merge}}
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: secure, protocol: HTTPS, port: 443, hostname: blog.example.com, tls: {certificateRefs: [{name: tls}]}}
      ListenerSet/blog/other: {spec: {listeners: [{name: plain, protocol: HTTP, port: 82}]}}
    patch:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: shop, name: class}}}
    expect: {says: [secure.www.blog, secretCopies.blog/tls]}
  - apply:
      TransformPolicy/broken: {spec: {jsonPatch: [{op: remove, path: /spec/absent}]}}
      ListenerSet/blog/www: {spec: {listeners: [{name: any, protocol: HTTP, port: 81}]}}
    expect: {held: PolicyFailed, says: [secretCopies.blog/tls]}
  - delete: [ListenerSet/blog/www]
    expect: {held: PolicyFailed, never: [secretCopies.blog/tls]}
