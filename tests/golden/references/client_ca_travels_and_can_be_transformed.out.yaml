# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - name: https
          accepted: false
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: NoValidCACertificate
      policies: {TransformPolicy/shop/change: enforced}
      problems:
        - "warning: Gateway/shop/web: spec.tls.frontend.default.validation.caCertificateRefs[0]: the ConfigMap shop/ca does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys: [{hostname: www.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
        secrets: [shop/tls]
        sources:
          Gateway/shop/web: "9c9ca5f1"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: e56ac166
      status:
        clusters: [{name: a, revision: "8b951fa7", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              tls:
                frontend:
                  default:
                    validation: {caCertificateRefs: [{kind: ConfigMap, name: ca, group: ""}], mode: AllowValidOnly}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        revision: "8b951fa7"
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
        transformedBy: [shop/change]
    status:
      conditions:
        - "Accepted=False ListenersNotValid: 1 listener not accepted: https"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=False NoValidCACertificate: the ConfigMap shop/ca does not exist"
            - "ResolvedRefs=False InvalidCACertificateRef: the ConfigMap shop/ca does not exist"
            - "Programmed=False Invalid: the ConfigMap shop/ca does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
      problems: null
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
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
              tls:
                frontend:
                  default:
                    validation: {caCertificateRefs: [{kind: ConfigMap, name: ca, group: ""}], mode: AllowValidOnly}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
          - apiVersion: v1
            kind: ConfigMap
            metadata: {name: ca, annotations: {pilotage.dev/source: shop/ca}, labels: {seen: it}, namespace: shop}
            data: {ca.crt: "<version 1 for ca.example.com>"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
