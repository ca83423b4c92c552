# With a new namespace every cluster leaves DNS first, and at most half of them at a time.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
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
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes, 192.0.2.4: passes}
  - patch: {ConfigMap/class: {data: {downstreamNamespace: second}}}
    expect:
      dns: {www.example.com: b=100 c=100 d=100}
  - wait: 60s
  - wait: 3s
    expect:
      rollout: LeavingDns
      dns: {www.example.com: a=100 d=100}
      behind: [b, c, d]
  - wait: 60s
  - wait: 3s
    expect:
      dns: {www.example.com: a=100 b=100 c=100}
      behind: [d]
  - run: true
    expect:
      rollout: Complete
      dns: {www.example.com: a=100 b=100 c=100 d=100}
