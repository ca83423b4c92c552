# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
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
        keys: [{hostname: www.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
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
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [new.example.com], secret: tls}
          hostname: new.example.com
          reason: Accepted
    placement:
      spec:
        keys: [{hostname: new.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
        rollout:
          name: d49a788f
          cause: 'Gateway shop/web was edited, so spec.listeners[https].hostname went from "www.example.com" to "new.example.com"'
          edited: [Gateway/shop/web]
          revisions: [b7c78ee5]
          since: "2030-01-01T00:00:01.000Z"
          sources: "28dd4ce2"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: dbe13ba7}
      status:
        clusters: [{name: a, revision: b7c78ee5, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout d49a788f began: Gateway shop/web was edited, so spec.listeners[https].hostname went from "www.example.com" to "new.example.com" [Gateway/shop/web|spec.listeners[https].hostname|"www.example.com"|"new.example.com"]'
          "02": "00:00:01 Revision: the rollout d49a788f is complete"
        rollout:
          name: d49a788f
          cause: 'Gateway shop/web was edited, so spec.listeners[https].hostname went from "www.example.com" to "new.example.com"'
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: https, hostname: www.example.com, routes: 0}]}
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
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
                    port: 443
                    protocol: HTTPS
                    tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          replacedBy: d49a788f
          revision: "264ebf6a"
        revision: b7c78ee5
        secretCopies: {shop/tls: version 2 for new.example.com (kubernetes.io/tls with tls.crt tls.key)}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
