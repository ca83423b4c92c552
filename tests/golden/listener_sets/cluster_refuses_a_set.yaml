# A set's status relays a cluster's refusal of it, and the Gateway stays programmed.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    agents:
      a:
        addresses: [192.0.2.1]
        objects: {ListenerSet: {state: Failed, message: the CRD is missing}}
        listeners: {web.www.blog: {Programmed: absent}}
    expect:
      states: {a: Programmed}
      says: ["a cluster does not take it: the CRD is missing"]
