# The state after step 1.
gateways:
  shop/old:
    plan: {added: [common, own], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: common}, {name: own}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/old: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: common, revision: "43c7b1b9", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: own, revision: "43c7b1b9", since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by common, own"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added common, own"}
        programmed: "0/2"
    deliveries:
      common:
        deliveredSecretsOnly: true
        gateway: {name: old, generation: 1, namespace: shop}
        names: []
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: old, annotations: {pilotage.dev/source: shop/old}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "43c7b1b9"
      own:
        gateway: {name: old, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: old, annotations: {pilotage.dev/source: shop/old}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "43c7b1b9"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by common, own"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/common: pilotage-f78f424e47e5514259636393, shop/own: pilotage-08a8ad241383c1c22bdc2fe3}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: [common, own]
      holds: [LimitExceeded]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - "error: Gateway/shop/web: spec: a tenant's Deliveries to one shared cluster can have 6500 bytes together (--max-tenant-cluster-bytes); shrink or remove a gateway (on common)"
    placement:
      spec:
        clusters: [{name: common}, {name: own}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: common, since: "2030-01-01T00:00:01Z", state: Held}
          - {name: own, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by common, own [since 00:00:01Z]"
          - "Held=True LimitExceeded: Gateway/shop/web: spec: a tenant's Deliveries to one shared cluster can have 6500 bytes together (--max-tenant-cluster-bytes); shrink or remove a gateway (on common) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision [since 00:00:01Z]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
        history: {"00": "00:00:01 Placement: added common, own"}
        programmed: "0/2"
    deliveries:
      own:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by common, own [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=True LimitExceeded: Gateway/shop/web: spec: a tenant's Deliveries to one shared cluster can have 6500 bytes together (--max-tenant-cluster-bytes); shrink or remove a gateway (on common) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision [since 00:00:01Z]"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 2 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/old: null
  shop/web:
    plan: {added: null, holds: null, problems: null}
    placement:
      status:
        clusters:
          - {name: common, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Pending}
          - {name: own, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by common, own [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:02Z]"
    deliveries:
      common:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: []
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by common, own [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:02Z]"
removed: ["the Delivery of shop/old to own: GatewayDeleted", "the Delivery of shop/old to common: GatewayDeleted"]
