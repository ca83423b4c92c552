# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
      policies: {TransformPolicy/shop/change: enforced}
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        keys: [{hostname: www.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
        secrets: [shop/tls]
      status:
        clusters: [{name: a, state: Pending}, {name: b, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        programmed: "0/2"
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
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
      b:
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
                  port: 8443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
        transformedBy: [shop/change]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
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
      problems:
        - "warning: Gateway/shop/web: spec.listeners: Secret/shop/tls is not sent for a listener whose hostname a transform has changed"
    deliveries:
      b:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: b.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
        secretCopies: null
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    deliveries:
      b:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=True Enforced: its result is in use [generation 3]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: null}
    deliveries:
      b:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4]"
          - "Enforced=True Enforced: its result is in use [generation 4]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec: {secrets: [shop/other, shop/tls]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
    deliveries:
      b:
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
                  tls: {certificateRefs: [{kind: Secret, name: other, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: other, annotations: {pilotage.dev/source: shop/other}, namespace: shop}
            type: kubernetes.io/tls
        secretCopies: {shop/other: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5]"
          - "Enforced=True Enforced: its result is in use [generation 5]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5]"]
