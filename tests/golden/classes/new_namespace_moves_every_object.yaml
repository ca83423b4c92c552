# A new downstreamNamespace changes the Deliveries of the class's gateways.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamNamespace: old}}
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
  - apply:
      ConfigMap/admin/class: {data: {downstreamNamespace: new}}
    expect: {objects: {a: [Gateway/new/web, Secret/new/tls]}}
