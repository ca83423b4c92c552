# A shared check cannot send the admin's headers to tenants' backends.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/pilotage-system/default: {spec: {path: "/", headersSecretRef: {name: headers}}}
      Secret/pilotage-system/headers: {stringData: {Authorization: hunter2}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["would send these headers to tenants' backends"]
      never: [with the header]
