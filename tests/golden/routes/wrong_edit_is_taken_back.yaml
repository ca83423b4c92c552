# An edit of a route goes first to one cluster that is out of DNS, and is taken back if the data plane refuses it.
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
    agents:
      a: {addresses: [192.0.2.1], when: {wrong: {unserved: {api: "Accepted UnsupportedValue: no such filter"}}}}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch: {HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: wrong, port: 80}]}]}}}
    expect: {rollout: LeavingDns, dns: {www.example.com: b=100 c=100}, never: ["deliveries...name: wrong"]}
  - run: true
    expect:
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
      says: ["it does not serve HTTPRoute/shop/api: no such filter", its routes changed, shop/api.parents...Programmed=False Held]
      never: ["deliveries...name: wrong"]
  - patch: {HTTPRoute/api: {spec: {rules: [{backendRefs: [{name: right, port: 80}]}]}}}
    run: true
    expect: {rollout: Complete, held: false, says: [served by 3 of 3 clusters]}
