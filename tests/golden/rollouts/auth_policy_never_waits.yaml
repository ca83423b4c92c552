# A cluster that is behind gets a new AuthPolicy in its old namespace, and keeps it when it is reverted.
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
      a: {addresses: [192.0.2.1], when: {second: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {second: {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {second: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch: {ConfigMap/class: {data: {downstreamNamespace: second}}}
  - wait: 60s
  - apply:
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    expect:
      objects: {a: [Gateway/second/web, AuthPolicy/second/auth], b: [Gateway/first/web, AuthPolicy/first/auth]}
  - run: true
    expect:
      held: RolloutFailed
      objects: {a: [Gateway/first/web, AuthPolicy/first/auth]}
