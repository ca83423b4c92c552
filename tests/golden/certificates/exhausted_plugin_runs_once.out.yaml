# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      holds: [BudgetExceeded]
      listeners:
        - {name: one, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef, zone: example.com}
        - {name: two, accepted: true, hostname: api.example.com, reason: InvalidCertificateRef, zone: example.com}
      logs: ["CertificatePolicy/shop/rule: called"]
      policies: {CertificatePolicy/shop/rule: "held: BudgetExceeded"}
      problems:
        - "error: CertificatePolicy/shop/rule: spec.plugin: the plugin ran out of fuel"
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/absent does not exist"
        - "warning: Gateway/shop/web: spec.listeners[1].tls.certificateRefs[0]: the Secret shop/absent does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        followed: [CertificatePolicy/shop/rule]
        gatewayClassName: pilotage
        hosts: [api.example.com, www.example.com]
        sources: {Gateway/shop/web: cb658413, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "3dbdf1ae", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True BudgetExceeded: CertificatePolicy/shop/rule: spec.plugin: the plugin ran out of fuel"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: one
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
                - name: two
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: api.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
        revision: "3dbdf1ae"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners one, two"
        - "Held=True BudgetExceeded: CertificatePolicy/shop/rule: spec.plugin: the plugin ran out of fuel"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: one
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/absent does not exist"
            - "Programmed=False Invalid: the Secret shop/absent does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: two
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/absent does not exist"
            - "Programmed=False Invalid: the Secret shop/absent does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.plugin: the plugin ran out of fuel"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
  Plugin/shop/p:
    conditions: ["Ready=True Loaded: policies can call it"]
    controllerName: kuadrant.io/traffic-controller
    digest: "sha256:f11390dc"
    hooks: [certificate]
    size: 1000
zones: {shop/example-com: {hostsWithoutRecord: [api.example.com, www.example.com]}}
