# A class with an ingressClass makes a virtual Gateway, whose Delivery lists its managed wildcards.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {ingressClass: nginx}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: all, protocol: HTTP, port: 80, hostname: "*.apps.example.com"}
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    expect:
      says: ["delegation.ingressClass: nginx$", "delegation.managedHosts.0: *.apps.example.com$"]
      never: [managedHosts.1]
