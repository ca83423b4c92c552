# A name that resolves only in its cluster is withheld, until the cluster's Secret gives addresses.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents:
      a: {addresses: [web-istio.shop.svc.cluster.local, web-istio.shop.svc.corp.example]}
      b: {addresses: [192.0.2.2]}
    expect:
      dns: {www.example.com: b=100}
      says: ["cluster.local of a is withheld: it resolves only inside the cluster", corp.example of a is withheld]
  - patch:
      Cluster/a: {annotations: {pilotage.dev/addresses: " 192.0.2.7, 2001:DB8::7,"}}
    expect:
      dns: {www.example.com: a=100 a=100 b=100}
      says: ["address: 2001:db8::7$"]
