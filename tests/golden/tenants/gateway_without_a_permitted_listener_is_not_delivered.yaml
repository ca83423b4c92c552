# A shared cluster gets no Delivery for a Gateway none of whose listeners it may have.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: theirs, protocol: HTTP, port: 80, hostname: www.bank.apps.test}]}
    expect: {chosen: [a], delivered: [], listeners: {theirs: HostnameNotPermitted}}
