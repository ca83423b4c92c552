# A Gateway that moves to another controller's class loses its Deliveries and its records.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      GatewayClass/other: {spec: {controllerName: example.com/other}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {spec: {gatewayClassName: other}}
    expect:
      delivered: []
      dns: {www.example.com: null}
      says: ["to a: HandedOver"]
