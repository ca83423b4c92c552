# Routes go with their gateway once it says so, stay when the annotation goes missing, and leave with `Ignore`.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: api, port: 80}]}]}}
      GRPCRoute/rpc: {spec: {rules: [{backendRefs: [{name: rpc, port: 80}]}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {objects: {a: [Gateway/shop/web]}, never: [.parents.]}
  - patch: {Gateway/web: {annotations: {pilotage.dev/routes: Deliver}}}
    run: true
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/shop/api, GRPCRoute/shop/rpc]}
      says: ["GRPCRoute/shop/rpc...Programmed=True Programmed: served by 1 of 1 cluster"]
  - patch: {Gateway/web: {annotations: {pilotage.dev/routes: null}}}
    restart: true
    run: true
    expect: {objects: {a: [Gateway/shop/web, HTTPRoute/shop/api, GRPCRoute/shop/rpc]}}
  - patch: {Gateway/web: {annotations: {pilotage.dev/routes: ignore}}}
    expect: {held: InvalidAnnotation, objects: {a: [Gateway/shop/web, HTTPRoute/shop/api, GRPCRoute/shop/rpc]}}
  - patch: {Gateway/web: {annotations: {pilotage.dev/routes: Ignore}}}
    run: true
    expect: {objects: {a: [Gateway/shop/web]}, never: [.parents.0]}
