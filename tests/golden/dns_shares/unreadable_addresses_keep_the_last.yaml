# An addresses annotation that cannot be read is an error, and the cluster keeps the addresses that it has in DNS.
steps:
  - apply:
      Cluster/a: {annotations: {pilotage.dev/addresses: 192.0.2.7}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Cluster/a: {annotations: {pilotage.dev/addresses: 192.0.2.777}}
    expect:
      says: ["error...[pilotage.dev/addresses]", "endpoints.0.address: 192.0.2.7$"]
  - patch:
      Cluster/a: {annotations: {pilotage.dev/addresses: "lb.example.net:443"}}
    expect:
      says: ["error...[pilotage.dev/addresses]", "endpoints.0.address: 192.0.2.7$"]
  - patch:
      Cluster/a: {annotations: {pilotage.dev/addresses: " "}}
    expect:
      says: ["error...[pilotage.dev/addresses]", "endpoints.0.address: 192.0.2.7$"]
