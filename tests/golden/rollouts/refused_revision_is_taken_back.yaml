# A cluster that refuses a revision returns to its last good one and to DNS, and mending the edit resumes the gateway.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
      b: {addresses: [192.0.2.2], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
      c: {addresses: [192.0.2.3], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    run: true
    expect:
      rollout: Failed
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
      says: ["failed on a: it refuses the revision: no such port", "spec.listeners[web].port went from 80 to 81"]
      never: ["port: 81$"]
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 82, hostname: www.example.com}
    run: true
    expect:
      rollout: Complete
      held: false
      behind: []
      dns: {www.example.com: a=100 b=100 c=100}
