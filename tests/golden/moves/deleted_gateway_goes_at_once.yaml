# Deleting a Gateway removes its Deliveries, its keys, its records and its GatewayPlacement.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {metadata: {deletionTimestamp: "2030-01-01T00:00:01Z"}}
    expect:
      delivered: []
      dns: {www.example.com: null}
      says: ["to a: GatewayDeleted"]
      never: [placement]
