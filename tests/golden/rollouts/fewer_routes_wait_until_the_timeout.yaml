# A cluster that has only some of its routes stays out of DNS, and fails the rollout at the timeout.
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
      ConfigMap/class: {data: {downstreamNamespace: first}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: shop, name: class}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - agents: {a: {addresses: [192.0.2.1], routes: {web: 2}, when: {second: {}}}}
  - patch: {ConfigMap/class: {data: {downstreamNamespace: second}}}
    run: true
    expect:
      rollout: Trying
      dns: {www.example.com: b=100 c=100}
      says: ["has 1 of the 2 routes that it had"]
  - wait: 10m
    run: true
    expect:
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
      says: ["not proven within 10m"]
