# A set's listener that names the owner's Secret beside its own is sent with only its own, delivered or merged.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
      Secret/owners: {certificate: {names: ["*.example.com"]}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{namespace: shop, name: owners}, {name: tls}]}
    expect: {hosts: {a: [http, blog.example.com]}, never: [deliveries...owners]}
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {listenerSets: Merge}}
    expect: {hosts: {a: [http, blog.example.com]}, never: [deliveries...owners]}
