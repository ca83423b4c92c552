# A cluster returns to its last good key even if the edit has deleted that Secret.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: old}]}}
      Secret/old: {certificate: {names: [www.example.com]}}
      Secret/new: {certificate: {names: [www.example.com, new.example.com]}}
    agents:
      a: {addresses: [192.0.2.1], when: {'"new"': {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {'"new"': {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {'"new"': {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: new}]}}
    delete: [Secret/old]
    expect:
      held: false
  - run: true
    expect:
      held: RolloutFailed
      objects: {a: [Gateway/shop/web, Secret/shop/old]}
      says: ["deliveries.a.secretCopies.shop/old"]
