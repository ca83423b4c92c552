# With onFailure: Pause, the failed cluster keeps the revision and stays out of DNS.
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
      RolloutPolicy/stages:
        spec: {onFailure: Pause}
    agents:
      a: {addresses: [192.0.2.1], when: {wwww: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {wwww: {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {wwww: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: wwww.example.com}
    run: true
    expect:
      held: RolloutFailed
      hosts: {a: [wwww.example.com]}
      dns: {www.example.com: b=100 c=100}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    run: true
    expect:
      held: false
      hosts: {a: [www.example.com]}
      dns: {www.example.com: a=100 b=100 c=100}
