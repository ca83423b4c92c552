# A silent cluster gets a new namespace only when it is back, and then leaves DNS first.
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
  - agents: {a: silent}
  - patch: {ConfigMap/class: {data: {downstreamNamespace: second}}}
    run: true
    expect:
      rollout: Complete
      behind: [a]
  - agents: {a: {addresses: [192.0.2.1]}}
    expect:
      rollout: LeavingDns
      dns: {www.example.com: b=100 c=100}
  - run: true
    expect:
      rollout: Complete
      behind: []
