# Each endpoint has its cluster's geo code. At a Route53 apex, geo routing costs the weights.
steps:
  - apply:
      Cluster/a: {labels: {weight: "90", kuadrant.io/lb-attribute-geo-code: DE}}
      Cluster/b: {labels: {weight: "10", kuadrant.io/lb-attribute-geo-code: US}}
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: Route53, secretRef: {name: key}}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: apex, protocol: HTTP, port: 80, hostname: example.com}
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      says:
        - "www.example.com.spec.endpoints.0.geo: DE"
        - "www.example.com.spec.endpoints.0.share: 0.9$"
        - "records.example.com.spec.notes.0: at the apex, weights cannot be combined"
