# A health plugin that refuses its params is an error before any cluster has an address.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {health: {}}, paramsError: percent is no number}}
    expect:
      says: ["error: DNSHealthCheck/shop/check: spec.params"]
