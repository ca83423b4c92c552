# A probe sends the headers in its Secret, and nothing is probed while that is missing or has a reserved header.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", headersSecretRef: {name: headers}}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: [the Secret headers does not exist]
      never: [probes]
  - apply:
      Secret/headers: {stringData: {Authorization: hunter2}}
    expect:
      says: [with the header Authorization]
      never: [hunter2]
  - apply:
      Secret/headers: {stringData: {Host: other}}
    expect:
      says: [a header that the probe sets itself]
      never: [probes]
