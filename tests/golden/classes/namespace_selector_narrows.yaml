# With --namespace-selector, the hub takes only the Gateways of matching Namespaces.
flags: {namespace-selector: "team in (a,b)"}
steps:
  - apply:
      Namespace/shop: {labels: {team: a}}
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Gateway/bank/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      delivered: [a]
      says: ["bank/web.skipped: the hub's --gateway-selector or --namespace-selector"]
