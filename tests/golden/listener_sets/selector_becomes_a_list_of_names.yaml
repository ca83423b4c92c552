# An allowedListeners selector is rewritten to the names of the namespaces that it let in, since the clusters lack the
# hub's labels.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamNamespace: "gw-{namespace}"}}
      Namespace/blog: {labels: {team: web}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {allowedListeners: {namespaces: {from: Selector, selector: {matchLabels: {team: web}}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
      ListenerSet/stranger/www:
        spec: {listeners: [{name: theirs, protocol: HTTP, port: 80, hostname: theirs.example.com}]}
    expect:
      hosts: {a: [http, www.example.com]}
      says: ["matchExpressions.0.values.0: gw-blog$", ListenerSet/stranger/www...Accepted=False NotAllowed]
      never: [values.1]
