# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef}]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/tls does not exist"
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
      spec: {hosts: [www.example.com]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
    deliveries:
      a:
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
    status:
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
        secrets: [shop/www.example.com-c8ab9169e4463c31]
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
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
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
        secrets: [shop/tls]
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 5]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 5]"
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
        secretCopies:
          shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
          shop/www.example.com-c8ab9169e4463c31: null
    status:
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
