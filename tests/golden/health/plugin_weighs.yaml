# A plugin gives each endpoint its weight, and an answer of the wrong length falls back.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {health: {weights: [3, 7]}}, logs: [weighed]}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect: {dns: {www.example.com: a=3 b=7}}
  - plugins: {p: {answers: {health: {weights: [3]}}}}
    expect:
      dns: {www.example.com: a=100 b=100}
      says: [with one for each endpoint]
