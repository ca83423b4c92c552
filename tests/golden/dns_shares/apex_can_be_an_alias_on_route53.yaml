# On Route53 the apex can lead to an AWS load balancer, and to no other hostname.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: Route53, secretRef: {name: key}}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: example.com}]}
    agents: {a: {addresses: [lb-1.elb.eu-west-1.amazonaws.com]}, b: {addresses: [lb.example.net]}}
    expect:
      dns: {example.com: a=100}
      says: ["of b is withheld: a zone's apex cannot"]
