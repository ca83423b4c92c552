# A served zone that loses its grant keeps its hosts and their certificates, fails over, and takes no new host.
flags: {require-domain-grants: true}
steps:
  - apply:
      Namespace/shop: {annotations: {pilotage.dev/domains: example.com}}
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - apply:
      Namespace/shop: {}
    patch:
      Gateway/web:
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
            - {name: new, protocol: HTTP, port: 80, hostname: new.example.com}
    probes: {192.0.2.1: fails}
    expect:
      held: ZoneHeld
      dns: {www.example.com: b=100, new.example.com: null}
      says: [Ready=False Held, issues.www.example.com]
