# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2031-01-01T00:00:00Z"
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys: [{hostname: www.example.com, listener: https, notAfter: "2031-01-01T00:00:00Z", secret: shop/tls}]
        secrets: [shop/tls]
        sources: {Gateway/shop/web: "8b0c5321", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        revision: "264ebf6a"
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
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
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [InvalidCertificate]
      listeners: [{name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef}]
      problems:
        - "error: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [other.example.com], and not for www.example.com, so the clusters keep the last good key; replace it"
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/tls cannot be used: its certificate is for [other.example.com], and not for www.example.com, so the clusters keep the last good key"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidCertificate: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [other.example.com], and not for www.example.com, so the clusters keep the last good key; replace it [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https [since 00:00:01Z]"
        - "Held=True InvalidCertificate: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [other.example.com], and not for www.example.com, so the clusters keep the last good key; replace it [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/tls cannot be used: its certificate is for [other.example.com], and not for www.example.com, so the clusters keep the last good key [since 00:00:01Z]"
            - "Programmed=False Invalid: the Secret shop/tls cannot be used: its certificate is for [other.example.com], and not for www.example.com, so the clusters keep the last good key"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      expires: "2035-01-01T00:00:00Z"
      holds: null
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [other.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [other.example.com], and not for www.example.com; clients will refuse it"
    placement:
      spec: {keys: null}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 2031-01-01T00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    deliveries:
      a: {secretCopies: {shop/tls: version 2 for other.example.com (kubernetes.io/tls with tls.crt tls.key)}}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 2031-01-01T00:00:02Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 2031-01-01T00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 2031-01-01T00:00:02Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
