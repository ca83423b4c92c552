# A move names the label that changed, its values, and what that did to the scores.
steps:
  - apply:
      Cluster/a: {labels: {cost: "10"}}
      Cluster/b: {labels: {cost: "20"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      PlacementPolicy/web: {spec: {count: 1, cel: {score: "-double(cluster.labels.cost)"}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch: {Cluster/a: {labels: {cost: "99", unread: x}}}
    expect:
      says: ["added b; removed a: a's label cost went from \"10\" to \"99\", so its score fell below b's [Cluster/a|metadata.labels.cost"]
