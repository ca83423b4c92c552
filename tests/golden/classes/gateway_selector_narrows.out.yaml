# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "4f972b05", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "76663c1a", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              annotations: {pilotage.dev/source: shop/web}
              labels: {track: stable}
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "76663c1a"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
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
      holds: [MissingLabel]
      problems:
        - "error: Gateway/shop/web: metadata.labels: it or its Namespace has lost the label track, by which this hub selects it; put that back, or to let the gateway go, delete it or give the label another value"
    placement:
      status:
        clusters: [{name: a, revision: "76663c1a", since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True MissingLabel: Gateway/shop/web: metadata.labels: it or its Namespace has lost the label track, by which this hub selects it; put that back, or to let the gateway go, delete it or give the label another value [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True MissingLabel: Gateway/shop/web: metadata.labels: it or its Namespace has lost the label track, by which this hub selects it; put that back, or to let the gateway go, delete it or give the label another value [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: null
    placement: null
    deliveries: null
    skipped: "the hub's --gateway-selector or --namespace-selector leaves it out"
    status:
      conditions:
        - "Accepted=Unknown Pending: no controller serves the Gateway [since 00:00:02Z]"
        - "Programmed=Unknown Pending: no controller serves the Gateway [since 00:00:02Z]"
      listeners: null
removed: ["the Delivery of shop/web to a: HandedOver"]
