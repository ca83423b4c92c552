# At a zone's apex a hostname is withheld, even when the only IP address is unhealthy.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [lb-1.elb.eu-west-1.amazonaws.com]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.2: fails}
    expect:
      dns: {example.com: b=100}
      says: ["of a is withheld: a zone's apex cannot"]
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: RFC2136, secretRef: {name: key}}}}
    expect:
      dns: {example.com: b=100}
      says: ["of a is withheld: a zone's apex cannot"]
