# A new route goes in without leaving DNS. If its backend is missing, its status says where, and later edits go on.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: api, port: 80}]}]}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply: {HTTPRoute/new: {spec: {rules: [{backendRefs: [{name: new, port: 80}]}]}}}
    agents:
      a: {addresses: [192.0.2.1], unserved: {new: "ResolvedRefs BackendNotFound: the Service shop/new does not exist"}}
      b: {addresses: [192.0.2.2], unserved: {new: "ResolvedRefs BackendNotFound: the Service shop/new does not exist"}}
    expect:
      rollout: Complete
      dns: {www.example.com: a=100 b=100 c=100}
      says: ["ResolvedRefs=False BackendNotFound: in a, b: the Service shop/new does not exist", served by 1 of 3 clusters]
  - patch: {HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: api-2, port: 80}]}]}}}
    run: true
    expect: {rollout: Complete, held: false, behind: [], dns: {www.example.com: a=100 b=100 c=100}}
