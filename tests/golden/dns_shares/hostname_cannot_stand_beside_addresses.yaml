# Without weights, a name has either IP addresses or one hostname, and the rest is withheld.
steps:
  - apply:
      Cluster/a: {labels: {weight: "1"}}
      Cluster/b: {labels: {weight: "9"}}
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: RFC2136, secretRef: {name: key}}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [lb.example.net]}}
    expect:
      dns: {www.example.com: a=1}
      says: ["beside the host's other"]
  - agents: {a: {addresses: [one.example.net]}}
    expect:
      dns: {www.example.com: b=9}
      says: ["beside the host's other"]
