# A ListenerSet goes to its own namespace with its Secret, and without its listeners that cannot work.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamNamespace: "gw-{namespace}"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{name: tls}]}
            - name: keyless
              protocol: HTTPS
              port: 443
              hostname: new.example.com
              tls: {certificateRefs: [{name: absent}]}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
    expect:
      listeners: {secure.www.blog: Accepted, keyless.www.blog: InvalidCertificateRef}
      objects: {a: [Gateway/gw-shop/web, Secret/gw-blog/tls, ListenerSet/gw-blog/www]}
      hosts: {a: [http, blog.example.com]}
      says: ["parentRef.namespace: gw-shop$", "source: ListenerSet/blog/www$", Accepted=True ListenersNotValid]
