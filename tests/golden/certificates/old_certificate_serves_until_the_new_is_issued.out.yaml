# The state after step 1.
gateways:
  shop/web:
    plan:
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
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        secrets: [shop/www.example.com-c8ab9169e4463c31]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Pending}]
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
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        revision: cf54b921
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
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
        www.example.com-487a108d66b68e7b:
          dnsNames: [www.example.com]
          issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
      policies: {CertificatePolicy/shop/rule: enforced}
    placement:
      spec: {followed: [CertificatePolicy/shop/rule]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=True Enforced: its result is in use [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      issues: {www.example.com-c8ab9169e4463c31: null}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-487a108d66b68e7b}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
            listener: https
            secret: www.example.com-487a108d66b68e7b
        rollout:
          name: bda3e530
          cause: "spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed"
          earlierCertificates:
            - dnsNames: [www.example.com]
              issuerRef: {kind: Embedded}
              listener: https
              secret: www.example.com-c8ab9169e4463c31
          revisions: [dbbd6878]
          since: "2030-01-01T00:00:02.000Z"
          sources: "208eff95"
          started: "2030-01-01T00:00:02.000Z"
          step: Complete
        secrets: [shop/www.example.com-487a108d66b68e7b]
      status:
        clusters: [{name: a, revision: dbbd6878, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 7]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7] [since 00:00:02Z]"
        history:
          "01": '00:00:02 Revision: the rollout bda3e530 began: spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b]||{"group":"","kind":"Secret","name":"www.example.com-487a108d66b68e7b"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31]|{"group":"","kind":"Secret","name":"www.example.com-c8ab9169e4463c31"}]'
          "02": "00:00:02 Revision: the rollout bda3e530 is complete"
        rollout:
          name: bda3e530
          cause: "spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed"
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
                    certificateRefs: [{kind: Secret, name: www.example.com-487a108d66b68e7b, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-487a108d66b68e7b
              annotations: {pilotage.dev/source: shop/www.example.com-487a108d66b68e7b}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          lacks: [Secret/shop/www.example.com-487a108d66b68e7b]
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
          replacedBy: bda3e530
          revision: cf54b921
        revision: dbbd6878
        secretCopies:
          shop/www.example.com-487a108d66b68e7b: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
          shop/www.example.com-c8ab9169e4463c31: null
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:02Z]"
