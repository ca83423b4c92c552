# An address that the hub cannot reach has the verdict of its cluster's other addresses, and a hub that reaches none
# changes nothing.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2, "2001:db8::2"]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, "2001:db8::2": unreachable}
    expect: {dns: {www.example.com: a=100 b=100 b=100}}
  - probes: {192.0.2.1: unreachable, 192.0.2.2: unreachable}
    expect: {dns: {www.example.com: a=100 b=100 b=100}}
  - probes: {192.0.2.1: passes, 192.0.2.2: fails}
    expect: {dns: {www.example.com: a=100}}
  - probes: {192.0.2.1: unreachable, 192.0.2.2: unreachable}
    expect: {dns: {www.example.com: a=100}}
