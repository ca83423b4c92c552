# The key of the last good revision is still renewed, and no unfit one replaces it.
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
      RolloutPolicy/stages:
        spec: {stages: [{count: 1, approval: true}]}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: new}]}}
    run: true
  - apply: {Secret/old: {certificate: {names: [www.example.com, renewed.example.com]}}}
    expect:
      says: ["deliveries.b.secretCopies.shop/old...renewed.example.com"]
  - apply: {Secret/old: {certificate: {names: [other.example.com]}}}
    expect:
      never: ["secretCopies...other.example.com"]
