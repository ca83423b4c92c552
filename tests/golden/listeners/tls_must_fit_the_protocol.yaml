# A listener whose tls or hostname does not fit its protocol makes the whole Gateway invalid.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: l, protocol: HTTP, port: 80, tls: {options: {a: b}}}]}
    expect:
      held: InvalidGateway
      says: [take no tls]
  - patch:
      Gateway/web: {spec: {listeners: [{name: l, protocol: TCP, port: 80, hostname: www.example.com}]}}
    expect:
      held: InvalidGateway
      says: [take no hostname]
  - patch:
      Gateway/web: {spec: {listeners: [{name: l, protocol: HTTPS, port: 443, tls: {mode: Passthrough}}]}}
    expect:
      held: InvalidGateway
      says: [HTTPS terminates TLS]
  - patch:
      Gateway/web: {spec: {listeners: [{name: l, protocol: TLS, port: 443}]}}
    expect:
      held: InvalidGateway
      says: [needs tls.mode]
  - patch:
      Gateway/web: {spec: {listeners: [{name: l, protocol: TLS, port: 443, tls: {mode: Terminate}}]}}
    expect:
      held: InvalidGateway
      says: [needs certificateRefs or options]
