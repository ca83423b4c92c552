# Each route that is not admitted gets Gateway API's reason, and the others are delivered.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      HTTPRoute/good: {}
      HTTPRoute/no-section: {spec: {parentRefs: [{name: web, sectionName: other}]}}
      HTTPRoute/no-port: {spec: {parentRefs: [{name: web, port: 81}]}}
      HTTPRoute/other-host: {spec: {hostnames: [api.example.com]}}
      HTTPRoute/malformed: {spec: {hostnames: [WWW.example.com]}}
      HTTPRoute/no-grant: {spec: {rules: [{backendRefs: [{namespace: bank, name: vault, port: 80}]}]}}
      HTTPRoute/mirror:
        spec: {rules: [{filters: [{type: RequestMirror, requestMirror: {backendRef: {namespace: bank, name: vault}}}]}]}
      HTTPRoute/blog/stranger: {}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/shop/good]}
      held: false
      says:
        - shop/no-section.parents...Accepted=False NoMatchingParent
        - shop/no-port.parents...Accepted=False NoMatchingParent
        - shop/other-host.parents...Accepted=False NoMatchingListenerHostname
        - shop/malformed.parents...Accepted=False
        - shop/no-grant.parents...ResolvedRefs=False RefNotPermitted
        - shop/mirror.parents...ResolvedRefs=False RefNotPermitted
        - blog/stranger.parents...Accepted=False NotAllowedByListeners
        - shop/good.parents...Programmed=True
