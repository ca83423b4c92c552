# On a shared cluster, a tenant's virtual Gateway loses its listener without a hostname, and the admin's keeps it.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {ingressClass: nginx}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: own, protocol: HTTP, port: 80, hostname: "*.shop.apps.test"}
            - {name: theirs, protocol: HTTP, port: 80, hostname: "*.bank.apps.test"}
            - {name: any, protocol: HTTP, port: 80}
      Gateway/pilotage-system/all: {annotations: {kuadrant.io/placement: name}}
    expect:
      hosts: {a: ["*.shop.apps.test"]}
      of: {pilotage-system/all: {hosts: {a: [http]}}}
      says: ["covers every tenant's"]
