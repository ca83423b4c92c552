# A class with a bad parameter is not accepted, and its gateways keep what they have.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamClass: envoy}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      ConfigMap/admin/class: {data: {params: "{"}}
    expect:
      held: InvalidParameters
      says:
        - must be a JSON object
        - "objects.0.spec.gatewayClassName: envoy$"
        - GatewayClass/pilotage...Accepted=False InvalidParameters
  - apply:
      ConfigMap/admin/class: {data: {downstreamClass: Not Valid}}
    expect:
      held: InvalidParameters
      says: [the name of a GatewayClass]
  - apply:
      ConfigMap/admin/class: {data: {downstreamNamespace: "{tenant}"}}
    expect:
      held: InvalidParameters
      says: ["may contain {namespace}"]
  - apply:
      ConfigMap/admin/class: {data: {listenerSets: Both}}
    expect:
      held: InvalidParameters
      says: [Deliver or Merge]
  - apply:
      ConfigMap/admin/class: {data: {localSecrets: maybe}}
    expect:
      held: InvalidParameters
      says: ['must be "true" or "false"']
  - apply:
      ConfigMap/admin/class: {data: {ingressClass: a b}}
    expect:
      held: InvalidParameters
      says: [one IngressClass]
