# An edit for which a route is refused leaves the clusters with its last good version.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      HTTPRoute/api: {spec: {hostnames: [www.example.com]}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch: {HTTPRoute/api: {spec: {hostnames: [wwww.example.com]}}}
    restart: true
    run: true
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/shop/api]}
      says: [the clusters keep its last good version]
      never: [deliveries...wwww]
