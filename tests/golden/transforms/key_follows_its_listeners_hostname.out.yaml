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
        sources:
          Gateway/shop/web: "8b0c5321"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "3204ed7a"
      status:
        clusters:
          - {name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: b4ad0ade, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b"}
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
        revision: "264ebf6a"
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
        revision: b4ad0ade
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
        transformedBy: [shop/change]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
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
    placement:
      spec:
        rollout:
          name: c22adfc9
          cause: 'TransformPolicy shop/change was edited, so spec.listeners[https].hostname went from "www.example.com" to "b.example.com" and spec.listeners[https].port went from 8443 to 443'
          edited: [TransformPolicy/shop/change]
          revisions: ["3c283246"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "69780c06"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {TransformPolicy/shop/change: "9bd7172e"}
      status:
        clusters:
          - {name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: "3c283246", since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout c22adfc9 began: TransformPolicy shop/change was edited, so spec.listeners[https].hostname went from "www.example.com" to "b.example.com" and spec.listeners[https].port went from 8443 to 443 [TransformPolicy/shop/change] [Gateway/shop/web|spec.listeners[https].hostname|"www.example.com"|"b.example.com"] [Gateway/shop/web|spec.listeners[https].port|8443|443]'
          "02": "00:00:01 Revision: the rollout c22adfc9 is complete"
        rollout:
          name: c22adfc9
          cause: 'TransformPolicy shop/change was edited, so spec.listeners[https].hostname went from "www.example.com" to "b.example.com" and spec.listeners[https].port went from 8443 to 443'
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      b:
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
                  hostname: b.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
        previous:
          generation: 1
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
          replacedBy: c22adfc9
          revision: b4ad0ade
          transformedBy: [shop/change]
        revision: "3c283246"
        secretCopies: null
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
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
    placement:
      spec:
        rollout:
          name: ad7394d2
          cause: "TransformPolicy shop/change was edited, so spec.listeners[https].hostname was removed"
          revisions: [a26dcc0c]
          since: "2030-01-01T00:00:02.000Z"
          sources: c490281a
          started: "2030-01-01T00:00:02.000Z"
        sources: {TransformPolicy/shop/change: "8d3e5487"}
      status:
        clusters:
          - {name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: a26dcc0c, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 5]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5] [since 00:00:02Z]"
        history:
          "03": '00:00:02 Revision: the rollout ad7394d2 began: TransformPolicy shop/change was edited, so spec.listeners[https].hostname was removed [TransformPolicy/shop/change] [Gateway/shop/web|spec.listeners[https].hostname|"b.example.com"]'
          "04": "00:00:02 Revision: the rollout ad7394d2 is complete"
        rollout:
          name: ad7394d2
          cause: "TransformPolicy shop/change was edited, so spec.listeners[https].hostname was removed"
    deliveries:
      b:
        baseline: {listeners: [{name: https, hostname: b.example.com, routes: 0}]}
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
        previous:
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
          replacedBy: ad7394d2
          revision: "3c283246"
        revision: a26dcc0c
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:02Z]"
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
    placement:
      spec:
        rollout:
          name: "49058f5c"
          cause: "TransformPolicy shop/change was edited, so spec.listeners[http] was added and spec.listeners[https] was removed"
          revisions: [ee5ab2f6]
          since: "2030-01-01T00:00:03.000Z"
          sources: "4eeb2e83"
          started: "2030-01-01T00:00:03.000Z"
        sources: {TransformPolicy/shop/change: "0474804c"}
      status:
        clusters:
          - {name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 7]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7] [since 00:00:03Z]"
        history:
          "05": '00:00:03 Revision: the rollout 49058f5c began: TransformPolicy shop/change was edited, so spec.listeners[http] was added and spec.listeners[https] was removed [TransformPolicy/shop/change] [Gateway/shop/web|spec.listeners[http]||{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"http","port":80,"prot…] [Gateway/shop/web|spec.listeners[https]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"https","port":443,"pr…]'
          "06": "00:00:03 Revision: the rollout 49058f5c is complete"
        rollout:
          name: "49058f5c"
          cause: "TransformPolicy shop/change was edited, so spec.listeners[http] was added and spec.listeners[https] was removed"
    deliveries:
      b:
        baseline: {listeners: [{name: https, routes: 0}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        previous:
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
          replacedBy: "49058f5c"
          revision: a26dcc0c
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:03Z]"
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
      spec:
        rollout:
          name: cef0d0be
          cause: "TransformPolicy shop/change was edited, so spec.listeners[http] was removed and spec.listeners[https] was added"
          revisions: ["1bfeee26"]
          since: "2030-01-01T00:00:04.000Z"
          sources: "2a095c2b"
          started: "2030-01-01T00:00:04.000Z"
        secrets: [shop/other, shop/tls]
        sources: {TransformPolicy/shop/change: a2a00ab6}
      status:
        clusters:
          - {name: a, revision: "264ebf6a", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: "1bfeee26", since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 10]"
          - "Held=False NotHeld: no failure holds a last good result [generation 10]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 10]"
          - "RolledOut=True RolledOut: no change is on its way [generation 10] [since 00:00:04Z]"
        history:
          "07": '00:00:04 Revision: the rollout cef0d0be began: TransformPolicy shop/change was edited, so spec.listeners[http] was removed and spec.listeners[https] was added [TransformPolicy/shop/change] [Gateway/shop/web|spec.listeners[http]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"http","port":80,"prot…] [Gateway/shop/web|spec.listeners[https]||{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"www.example.com",…]'
          "08": "00:00:04 Revision: the rollout cef0d0be is complete"
        rollout:
          name: cef0d0be
          cause: "TransformPolicy shop/change was edited, so spec.listeners[http] was removed and spec.listeners[https] was added"
    deliveries:
      b:
        baseline: {listeners: [{name: http, routes: 0}]}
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
        previous:
          lacks: [Secret/shop/other]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          replacedBy: cef0d0be
          revision: ee5ab2f6
        revision: "1bfeee26"
        secretCopies: {shop/other: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:04Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5]"
          - "Enforced=True Enforced: its result is in use [generation 5]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5]"]
