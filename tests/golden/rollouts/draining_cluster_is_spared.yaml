# When one edit both moves and breaks a gateway, the cluster that it leaves keeps serving the old revision.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {wwww: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {wwww: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch:
      Gateway/web:
        annotations: {kuadrant.io/placement: name=b}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: wwww.example.com}]}
    run: true
    expect:
      hosts: {a: [www.example.com], b: [wwww.example.com]}
      dns: {www.example.com: a=100}
