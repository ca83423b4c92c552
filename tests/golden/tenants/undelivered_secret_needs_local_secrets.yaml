# A listener whose Secret the hub does not have reaches a shared cluster only with localSecrets.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: local}]}
          tls: {backend: {clientCertificateRef: {name: client}}}
    expect:
      hosts: {a: [http]}
      says: ["could be another team's"]
      never: [objects...clientCertificateRef]
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {localSecrets: "true"}}
    expect:
      hosts: {a: [http, www.example.com]}
      says: ["objects...clientCertificateRef.name: client"]
      never: [deliveredSecretsOnly]
