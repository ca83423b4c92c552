# While a strategy's plugin loads, the stored weights stay until a cluster's health changes.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", cel: {weight: "7"}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    expect: {dns: {www.example.com: a=7 b=7}}
  - probes: {192.0.2.1: fails}
    expect: {dns: {www.example.com: b=100}}
