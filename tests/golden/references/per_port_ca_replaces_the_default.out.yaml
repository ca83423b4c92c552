# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - name: own
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
        - name: default
          accepted: false
          certificate: {dnsNames: [www.example.com], secret: tls}
          reason: NoValidCACertificate
      problems:
        - 'warning: Gateway/shop/web: spec.tls.frontend.default.validation.caCertificateRefs[0]: must name a ConfigMap, not a "Secret"'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys:
          - {hostname: www.example.com, listener: own, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}
          - {listener: default, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}
        secrets: [shop/tls]
        sources: {Gateway/shop/web: "331ab54d", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "57668556", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
                - name: default
                  allowedRoutes: {namespaces: {from: Same}}
                  port: 8443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
              tls:
                frontend:
                  default:
                    validation: {caCertificateRefs: [{kind: Secret, name: ca, group: ""}], mode: AllowValidOnly}
                  perPort:
                    - port: 443
                      tls:
                        validation: {caCertificateRefs: [{kind: ConfigMap, name: ca, group: ""}], mode: AllowValidOnly}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
          - apiVersion: v1
            kind: ConfigMap
            metadata: {name: ca, annotations: {pilotage.dev/source: shop/ca}, namespace: shop}
            data: {ca.crt: "<version 1 for ca.example.com>"}
        revision: "57668556"
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 1 listener not accepted: default"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners default"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: own
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: default
          attachedRoutes: 0
          conditions:
            - 'Accepted=False NoValidCACertificate: must name a ConfigMap, not a "Secret"'
            - 'ResolvedRefs=False InvalidCACertificateKind: must name a ConfigMap, not a "Secret"'
            - 'Programmed=False Invalid: must name a ConfigMap, not a "Secret"'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
