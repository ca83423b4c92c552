# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      issues: {blog.example.com-bc978cf1dc77ac76: {dnsNames: [blog.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.www.blog
          accepted: true
          certificate: {dnsNames: [blog.example.com], secret: blog.example.com-bc978cf1dc77ac76}
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/blog/www
          zone: example.com
    placement:
      spec:
        certificates:
          - dnsNames: [blog.example.com]
            issuerRef: {kind: Embedded}
            listener: secure.www.blog
            secret: blog.example.com-bc978cf1dc77ac76
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [blog.example.com]
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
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
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: secure"
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=False InvalidCertificateRef: the certificate blog.example.com-bc978cf1dc77ac76 is being issued"
          - "Programmed=False Pending: the certificate blog.example.com-bc978cf1dc77ac76 is being issued"
          - "Conflicted=False NoConflicts: no other listener is in its way"
          - "DNSReady=False Pending: DNS waits for its first certificate"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: [blog.example.com]}}
