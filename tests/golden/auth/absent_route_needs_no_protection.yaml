# A cluster that lacks the route of an AuthPolicy counts as protected.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      HTTPRoute/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}}}
    agents:
      a:
        addresses: [192.0.2.1]
        objects: {AuthPolicy: {conditions: {Accepted: False TargetNotFound, Enforced: absent}}}
    expect: {dns: {www.example.com: a=100}, held: false}
