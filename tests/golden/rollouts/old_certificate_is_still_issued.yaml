# The hub goes on renewing the certificate of a host that only the last good revision has.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: absent}]}}
    agents:
      a: {addresses: [192.0.2.1], when: {wwww: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {wwww: {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {wwww: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTPS, port: 443, hostname: wwww.example.com, tls: {certificateRefs: [{name: absent}]}}
    run: true
    expect:
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
      says: ["plan.issues.www.example.com-"]
