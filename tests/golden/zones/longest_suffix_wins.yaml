# A host belongs to the zone with the longest suffix, on a label boundary.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      ManagedZone/sub: {spec: {domainName: A.example.com.}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: below, protocol: HTTP, port: 80, hostname: x.a.example.com}
            - {name: apex, protocol: HTTP, port: 80, hostname: a.example.com}
            - {name: wild, protocol: HTTP, port: 80, hostname: "*.a.example.com"}
            - {name: near, protocol: HTTP, port: 80, hostname: xa.example.com}
            - {name: top, protocol: HTTP, port: 80, hostname: example.com}
            - {name: outside, protocol: HTTP, port: 80, hostname: anexample.com}
    expect:
      says:
        - "listeners.0.zone: a.example.com$"
        - "listeners.1.zone: a.example.com$"
        - "listeners.2.zone: a.example.com$"
        - "listeners.3.zone: example.com$"
        - "listeners.4.zone: example.com$"
        - "delegations.a.example.com.0: ns.a.example.com"
      never: [listeners.5.zone]
