# A listener may lose the routes that an edit deletes, but not its last one.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      HTTPRoute/first: {}
      HTTPRoute/second: {}
    agents:
      a: {addresses: [192.0.2.1], routes: {web: 0}, when: {first: {routes: {web: 2}}, second: {routes: {web: 1}}}}
      b: {addresses: [192.0.2.2], routes: {web: 0}, when: {first: {routes: {web: 2}}, second: {routes: {web: 1}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - delete: [HTTPRoute/first]
    run: true
    expect: {rollout: Complete, objects: {b: [Gateway/shop/web, HTTPRoute/shop/second]}}
  - delete: [HTTPRoute/second]
    run: true
    expect: {held: RolloutFailed, objects: {a: [Gateway/shop/web, HTTPRoute/shop/second]}}
