# A gateway that no cluster serves takes a revision everywhere at once.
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
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {'"port":81': {conditions: {Programmed: False Invalid}, listeners: {web: {Programmed: False Invalid}}}}}
      b: {addresses: [192.0.2.2], when: {'"port":81': {conditions: {Programmed: False Invalid}, listeners: {web: {Programmed: False Invalid}}}}}
      c: {addresses: [192.0.2.3], when: {'"port":81': {conditions: {Programmed: False Invalid}, listeners: {web: {Programmed: False Invalid}}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    expect:
      rollout: Complete
      behind: []
      dns: {www.example.com: a=100 b=100 c=100}
