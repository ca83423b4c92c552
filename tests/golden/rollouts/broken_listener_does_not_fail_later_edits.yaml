# A listener that the data plane refused before an edit does not count against that edit.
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
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: bad, protocol: HTTP, port: 80, hostname: bad.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {bad: {listeners: {bad: {Programmed: False Invalid}}}}}
      b: {addresses: [192.0.2.2], when: {bad: {listeners: {bad: {Programmed: False Invalid}}}}}
      c: {addresses: [192.0.2.3], when: {bad: {listeners: {bad: {Programmed: False Invalid}}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
            - {name: bad, protocol: HTTP, port: 80, hostname: bad.example.com}
    run: true
    expect:
      rollout: Complete
      behind: []
