# An edit that comes just after a second cluster waits until that one can take the requests.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], routes: {web: 2}}
      b: {addresses: [192.0.2.2]}
  - apply: {Cluster/b: {}}
    settling: true
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    settling: true
    expect: {rollout: LeavingDns, behind: [a, b], dns: {www.example.com: a=100}}
  - wait: 2s
    expect: {rollout: LeavingDns, behind: [a, b], dns: {www.example.com: b=100}}
