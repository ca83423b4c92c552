# A cluster that gains the selected label gets the gateway.
steps:
  - apply:
      Cluster/a: {labels: {region: eu}}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: region=eu}}
    expect: {chosen: [a]}
  - apply:
      Cluster/b: {labels: {region: eu}}
    expect: {chosen: [a, b]}
