# A merged listener keeps the meaning of its allowedRoutes and of its Secret's namespace.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {listenerSets: Merge, downstreamNamespace: "gw-{namespace}"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{name: tls}]}
            - name: open
              protocol: HTTP
              port: 80
              hostname: open.example.com
              allowedRoutes: {namespaces: {from: All}}
      ListenerSet/more: {spec: {listeners: [{name: own, protocol: HTTP, port: 80, hostname: own.example.com}]}}
    expect:
      says:
        - "objects.0.spec.listeners.1.name: secure.www.blog$"
        - "listeners.1.allowedRoutes.namespaces.selector.matchLabels.kubernetes.io/metadata.name: gw-blog$"
        - "listeners.1.tls.certificateRefs.0.namespace: gw-blog$"
        - "listeners.2.allowedRoutes.namespaces.from: All$"
        - "listeners.3.allowedRoutes.namespaces.from: Same$"
        - "objects.0.spec.listeners.3.name: own.more.shop$"
        - "objects.1.metadata.namespace: gw-blog$"
        - "objects.2.spec.from.0.namespace: gw-shop$"
      never: [allowedListeners, objects.3]
