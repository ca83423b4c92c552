# A restarted hub goes on with a rollout, and still has the last good revision.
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
  - restart: true
    expect:
      rollout: LeavingDns
      dns: {www.example.com: b=100 c=100}
  - wait: 60s
  - restart: true
    expect:
      rollout: Trying
      behind: [b, c]
  - restart: true
    run: true
    expect:
      held: RolloutFailed
      never: ["port: 81$"]
  - restart: true
    expect:
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
