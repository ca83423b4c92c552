# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {wildcard.example.com-46ea7d593515ad5e: {dnsNames: ["*.example.com"], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: ["*.example.com"], secret: wildcard.example.com-46ea7d593515ad5e}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {CertificatePolicy/pilotage-system/default: enforced}
    placement:
      spec:
        certificates:
          - dnsNames: ["*.example.com"]
            issuerRef: {kind: Embedded}
            listener: https
            secret: wildcard.example.com-46ea7d593515ad5e
        clusters: [{name: a}]
        followed: [CertificatePolicy/pilotage-system/default]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        secrets: [shop/wildcard.example.com-46ea7d593515ad5e]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ceff187a, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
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
                  tls:
                    certificateRefs: [{kind: Secret, name: wildcard.example.com-46ea7d593515ad5e, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: wildcard.example.com-46ea7d593515ad5e
              annotations: {pilotage.dev/source: shop/wildcard.example.com-46ea7d593515ad5e}
              namespace: shop
            type: kubernetes.io/tls
        revision: ceff187a
        secretCopies:
          shop/wildcard.example.com-46ea7d593515ad5e: "version 1 for *.example.com (kubernetes.io/tls with tls.crt tls.key)"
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
  CertificatePolicy/pilotage-system/default:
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
      issues:
        wildcard.example.com-46ea7d593515ad5e: null
        www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies:
        CertificatePolicy/pilotage-system/default: "conflicted: CertificatePolicy/shop/rule takes precedence"
        CertificatePolicy/shop/rule: enforced
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        followed: [CertificatePolicy/shop/rule]
        rollout:
          name: eb0b659d
          cause: "spec.listeners[https].tls.certificateRefs[wildcard.example.com-46ea7d593515ad5e] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
          earlierCertificates:
            - dnsNames: ["*.example.com"]
              issuerRef: {kind: Embedded}
              listener: https
              secret: wildcard.example.com-46ea7d593515ad5e
          revisions: [cf54b921]
          since: "2030-01-01T00:00:01.000Z"
          sources: "208eff95"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        secrets: [shop/www.example.com-c8ab9169e4463c31]
      status:
        clusters: [{name: a, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 7]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout eb0b659d began: spec.listeners[https].tls.certificateRefs[wildcard.example.com-46ea7d593515ad5e] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[wildcard.example.com-46ea7d593515ad5e]|{"group":"","kind":"Secret","name":"wildcard.example.com-46ea7d593515ad5e"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31]||{"group":"","kind":"Secret","name":"www.example.com-c8ab9169e4463c31"}]'
          "02": "00:00:01 Revision: the rollout eb0b659d is complete"
        rollout:
          name: eb0b659d
          cause: "spec.listeners[https].tls.certificateRefs[wildcard.example.com-46ea7d593515ad5e] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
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
                    tls:
                      certificateRefs: [{kind: Secret, name: wildcard.example.com-46ea7d593515ad5e, group: ""}]
                      mode: Terminate
            - apiVersion: v1
              kind: Secret
              metadata:
                name: wildcard.example.com-46ea7d593515ad5e
                annotations: {pilotage.dev/source: shop/wildcard.example.com-46ea7d593515ad5e}
                namespace: shop
              type: kubernetes.io/tls
          replacedBy: eb0b659d
          revision: ceff187a
        revision: cf54b921
        secretCopies:
          shop/wildcard.example.com-46ea7d593515ad5e: null
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
statuses:
  CertificatePolicy/pilotage-system/default:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Conflicted: CertificatePolicy/shop/rule takes precedence: targetRefs beats a selector, then the oldest wins, then the first name [since 00:00:01Z]"
          - "Enforced=False Conflicted: CertificatePolicy/shop/rule takes precedence: targetRefs beats a selector, then the oldest wins, then the first name [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=True Enforced: its result is in use [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
