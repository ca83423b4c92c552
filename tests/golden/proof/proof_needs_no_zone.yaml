# Without a zone, a replacement still needs replicas, its listeners, its routes, and an address if the old cluster has
# one.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1], routes: {web: 2}}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2], conditions: {Programmed: False NoResources}}}
    expect:
      delivered: [a, b]
      says: [waits for b...nothing to run on]
  - agents: {b: {addresses: [192.0.2.2], listeners: {web: {Programmed: False Invalid}}}}
    expect:
      delivered: [a, b]
      says: [waits for b...is not programmed]
  - agents: {b: {addresses: []}}
    expect:
      delivered: [a, b]
      says: ["waits for b: it has no address$"]
  - agents: {b: {addresses: [web-istio.shop.svc.cluster.local]}}
    expect:
      delivered: [a, b]
      says: [waits for b...resolves only inside the cluster]
  - agents: {b: {addresses: [192.0.2.2]}}
    expect:
      delivered: [a, b]
      says: [waits for b...1 of the 2 routes]
  - agents: {b: {addresses: [192.0.2.2], routes: {web: 2}}}
    expect: {delivered: [b], never: [waiting]}
