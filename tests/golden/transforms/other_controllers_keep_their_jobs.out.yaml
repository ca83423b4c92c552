# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef}]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/tls does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "8b0c5321", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: b6fe970c, since: "2030-01-01T00:00:00Z", state: Pending}]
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
            metadata:
              name: web
              annotations:
                cert-manager.io/cluster-issuer: a
                external-dns.alpha.kubernetes.io/target: a
                pilotage.dev/source: shop/web
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
        revision: b6fe970c
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/tls does not exist"
            - "Programmed=False Invalid: the Secret shop/tls does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef, zone: example.com}
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls: www.example.com gets no certificate until the ManagedZone shop/example-com or a CertificatePolicy has an issuerRef"
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/tls does not exist"
    placement:
      spec:
        hosts: [www.example.com]
        rollout:
          name: a1a2dc26
          cause: "metadata.annotations[external-dns.alpha.kubernetes.io/target] was removed"
          revisions: ["7d5d66f7"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "4a07370e"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
      status:
        clusters: [{name: a, revision: "7d5d66f7", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout a1a2dc26 began: metadata.annotations[external-dns.alpha.kubernetes.io/target] was removed [Gateway/shop/web|metadata.annotations[external-dns.alpha.kubernetes.io/target]|"a"]'
          "02": "00:00:01 Revision: the rollout a1a2dc26 is complete"
        rollout:
          name: a1a2dc26
          cause: "metadata.annotations[external-dns.alpha.kubernetes.io/target] was removed"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: https, hostname: www.example.com, routes: 0}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations: {cert-manager.io/cluster-issuer: a, pilotage.dev/source: shop/web}
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata:
                name: web
                annotations:
                  cert-manager.io/cluster-issuer: a
                  external-dns.alpha.kubernetes.io/target: a
                  pilotage.dev/source: shop/web
                namespace: shop
              spec:
                gatewayClassName: istio
                listeners:
                  - name: https
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 443
                    protocol: HTTPS
                    tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          replacedBy: a1a2dc26
          revision: b6fe970c
        revision: "7d5d66f7"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/tls does not exist"
            - "Programmed=False Invalid: the Secret shop/tls does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone [since 00:00:01Z]"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: [www.example.com]}}
---
# What step 3 changes. Null stands for a field that is gone.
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
      problems: null
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        rollout:
          name: eb0b659d
          cause: "metadata.annotations[cert-manager.io/cluster-issuer] was removed and spec.listeners[https].tls.certificateRefs[tls] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
          revisions: [cf54b921]
          since: "2030-01-01T00:00:02.000Z"
          started: "2030-01-01T00:00:02.000Z"
        secrets: [shop/www.example.com-c8ab9169e4463c31]
      status:
        clusters: [{name: a, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 6]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 6]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6] [since 00:00:02Z]"
        history:
          "03": '00:00:02 Revision: the rollout eb0b659d began: metadata.annotations[cert-manager.io/cluster-issuer] was removed and spec.listeners[https].tls.certificateRefs[tls] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added [Gateway/shop/web|metadata.annotations[cert-manager.io/cluster-issuer]|"a"] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[tls]|{"group":"","kind":"Secret","name":"tls"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31]||{"group":"","kind":"Secret","name":"www.example.com-c8ab9169e4463c31"}]'
          "04": "00:00:02 Revision: the rollout eb0b659d is complete"
        rollout:
          name: eb0b659d
          cause: "metadata.annotations[cert-manager.io/cluster-issuer] was removed and spec.listeners[https].tls.certificateRefs[tls] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was added"
    deliveries:
      a:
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
          lacks: [Secret/shop/www.example.com-c8ab9169e4463c31]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata:
                name: web
                annotations: {cert-manager.io/cluster-issuer: a, pilotage.dev/source: shop/web}
                namespace: shop
              spec:
                gatewayClassName: istio
                listeners:
                  - name: https
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 443
                    protocol: HTTPS
                    tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          replacedBy: eb0b659d
          revision: "7d5d66f7"
        revision: cf54b921
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:02Z]"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone [generation 2] [since 00:00:01Z]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      expires: "2035-01-01T00:00:00Z"
      issues: null
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
    placement:
      spec:
        certificates: null
        hosts: null
        keys: [{hostname: www.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
        rollout:
          name: "64a2250b"
          cause: 'metadata.annotations[external-dns.alpha.kubernetes.io/target] was set to "a" and spec.listeners[https].tls.certificateRefs[tls] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed'
          earlierCertificates:
            - dnsNames: [www.example.com]
              issuerRef: {kind: Embedded}
              listener: https
              secret: www.example.com-c8ab9169e4463c31
          revisions: ["0d7d280b"]
          since: "2030-01-01T00:00:03.000Z"
          started: "2030-01-01T00:00:03.000Z"
        secrets: [shop/tls]
      status:
        clusters: [{name: a, revision: "0d7d280b", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 10]"
          - "Held=False NotHeld: no failure holds a last good result [generation 10]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 10]"
          - "RolledOut=True RolledOut: no change is on its way [generation 10] [since 00:00:03Z]"
        history:
          "05": '00:00:03 Revision: the rollout 64a2250b began: metadata.annotations[external-dns.alpha.kubernetes.io/target] was set to "a" and spec.listeners[https].tls.certificateRefs[tls] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed [Gateway/shop/web|metadata.annotations[external-dns.alpha.kubernetes.io/target]||"a"] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[tls]||{"group":"","kind":"Secret","name":"tls"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31]|{"group":"","kind":"Secret","name":"www.example.com-c8ab9169e4463c31"}]'
          "06": "00:00:03 Revision: the rollout 64a2250b is complete"
        rollout:
          name: "64a2250b"
          cause: 'metadata.annotations[external-dns.alpha.kubernetes.io/target] was set to "a" and spec.listeners[https].tls.certificateRefs[tls] was added and spec.listeners[https].tls.certificateRefs[www.example.com-c8ab9169e4463c31] was removed'
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations: {external-dns.alpha.kubernetes.io/target: a, pilotage.dev/source: shop/web}
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        previous:
          lacks: [Secret/shop/tls]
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
          replacedBy: "64a2250b"
          revision: cf54b921
        revision: "0d7d280b"
        secretCopies:
          shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
          shop/www.example.com-c8ab9169e4463c31: null
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:03Z]"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses: {ManagedZone/shop/example-com: null}
zones: null
