# A kind of route that cannot attach to a listener is reported, and the other kinds stay.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: http
              protocol: HTTP
              port: 80
              allowedRoutes: {kinds: [{kind: HTTPRout}, {kind: GRPCRoute}, {group: example.com, kind: Custom}]}
    expect:
      listeners: {http: InvalidRouteKinds}
      says: ['did you mean "HTTPRoute"', "supportedKinds.1.kind: Custom"]
