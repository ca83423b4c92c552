# Past --max-endpoints, the clusters with the best scores are published.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {labels: {score: "1"}}
      Cluster/b: {labels: {score: "2"}}
      Cluster/c: {labels: {score: "2"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {score: int(cluster.labels.score)}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    expect: {dns: {www.example.com: b=100 c=100}}
