# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2031-01-01T00:00:00Z"
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: ["*.example.com"], secret: wild}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {CertificatePolicy/shop/rule: enforced}
    placement:
      spec:
        certificates: [{dnsNames: ["*.example.com"], listener: https, secret: wild}]
        clusters: [{name: a}]
        followed: [CertificatePolicy/shop/rule]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        keys: [{hostname: www.example.com, listener: https, notAfter: "2031-01-01T00:00:00Z", secret: shop/wild}]
        secrets: [shop/wild]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "90b97969", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: wild, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: wild, annotations: {pilotage.dev/source: shop/wild}, namespace: shop}
            type: kubernetes.io/tls
        revision: "90b97969"
        secretCopies: {shop/wild: "version 1 for *.example.com (kubernetes.io/tls with tls.crt tls.key)"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: [www.example.com]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      expires: null
      issues: {www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        keys: null
        rollout:
          name: eb0b659d
          cause: "spec.listeners[https].tls.certificateRefs[wild] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
          revisions: [cf54b921]
          since: "2031-01-01T00:00:01.000Z"
          sources: "208eff95"
          started: "2031-01-01T00:00:01.000Z"
          step: Complete
        secrets: [shop/www.example.com-c8ab9169e4463c31]
      status:
        clusters: [{name: a, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 6]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 6]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6] [since 2031-01-01T00:00:01Z]"
        history:
          "01": '2031-01-01T00:00:01 Revision: the rollout eb0b659d began: spec.listeners[https].tls.certificateRefs[wild] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[wild]|{"group":"","kind":"Secret","name":"wild"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31]||{"group":"","kind":"Secret","name":"www.example.com-c8ab9169e4463c31"}]'
          "02": "2031-01-01T00:00:01 Revision: the rollout eb0b659d is complete"
        rollout:
          name: eb0b659d
          cause: "spec.listeners[https].tls.certificateRefs[wild] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: https, hostname: www.example.com, routes: 0}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          lacks: [Secret/shop/www.example.com-c8ab9169e4463c31]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: https
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 443
                    protocol: HTTPS
                    tls: {certificateRefs: [{kind: Secret, name: wild, group: ""}], mode: Terminate}
            - apiVersion: v1
              kind: Secret
              metadata: {name: wild, annotations: {pilotage.dev/source: shop/wild}, namespace: shop}
              type: kubernetes.io/tls
          replacedBy: eb0b659d
          revision: "90b97969"
        revision: cf54b921
        secretCopies:
          shop/wild: null
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 2031-01-01T00:00:01Z]"
