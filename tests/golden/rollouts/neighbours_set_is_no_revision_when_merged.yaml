# Another namespace's ListenerSet neither starts nor waits for a rollout, and a revocation reaches the clusters that
# are behind.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          allowedListeners: {namespaces: {from: All}}
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      RolloutPolicy/stages:
        spec: {stages: [{count: 1, approval: true}]}
      ConfigMap/class: {data: {listenerSets: Merge}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: shop, name: class}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply:
      ListenerSet/team/blog: {spec: {listeners: [{name: blog, protocol: HTTP, port: 80, hostname: blog.example.com}]}}
  - apply:
      ListenerSet/team/blog: {spec: {listeners: [{name: blog, protocol: HTTP, port: 80, hostname: news.example.com}]}}
    expect:
      rollout: null
      hosts: {c: [www.example.com, news.example.com]}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    run: true
    expect:
      behind: [b, c]
  - patch: {Gateway/web: {spec: {allowedListeners: {namespaces: {from: Same}}}}}
    expect:
      rollout: AwaitingApproval
      hosts: {a: [www.example.com], c: [www.example.com]}
