# The admin's wildcard listener does not keep a tenant from its own subdomain.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/pilotage-system/all:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: all, protocol: HTTP, port: 80, hostname: "*.apps.test"}]}
  - apply:
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}]}
    expect: {hosts: {a: [www.shop.apps.test]}, of: {pilotage-system/all: {hosts: {a: ["*.apps.test"]}}}}
