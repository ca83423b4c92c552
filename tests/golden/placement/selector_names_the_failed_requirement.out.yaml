# The state after step 1.
gateways:
  shop/web:
    plan: {added: [eu-1], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: eu-1}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by eu-1"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; eu-1: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added eu-1"}
        programmed: "0/1"
        rejected:
          - {name: eu-2, message: tier is not set, reason: Selector}
          - {name: lab, message: "region is not set, and must be eu", reason: Selector}
          - {name: us-1, message: "region is us, not eu", reason: Selector}
        rejectedCounts: {Selector: 3}
    deliveries:
      eu-1:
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
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by eu-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; eu-1: its data plane has yet to program this revision"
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
mailboxes:
  shop/eu-1: pilotage-f3d0542fb061abd8f491ed0b
  shop/eu-2: pilotage-78e13d29c77a9425df382f41
  shop/lab: pilotage-0d4d0ac2c4a631e62d4c7c54
  shop/us-1: pilotage-c2690ed8452e9d6e0cdde5c4
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [us-1], removed: [eu-1]}
    placement:
      spec: {awaited: [us-1], clusters: [{name: us-1}], draining: [eu-1], wait: "6a30970e"}
      status:
        clusters:
          - {name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: us-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by us-1; draining eu-1 [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; us-1: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": '00:00:01 Placement: added us-1; removed eu-1: the Gateway''s selector went from "region==eu,tier" to "region in (us, asia)", so eu-1 is left out: region is eu, not one of asia, us [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"region==eu,tier"|"region in (us, asia)"]'
        rejected:
          - {name: eu-1, message: "region is eu, not one of asia, us", reason: Selector}
          - {name: eu-2, message: "region is eu, not one of asia, us", reason: Selector}
          - {name: lab, message: "region is not set, and must be one of asia, us", reason: Selector}
        waiting: {name: "6a30970e", message: "eu-1 waits for us-1: its data plane has yet to program this revision"}
    deliveries: {us-1: the same as eu-1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by us-1; draining eu-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; us-1: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [lab], removed: null}
    placement:
      spec: {awaited: [lab, us-1], clusters: [{name: lab}, {name: us-1}], wait: "3f169a00"}
      status:
        clusters:
          - {name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: lab, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Pending}
          - {name: us-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by lab, us-1; draining eu-1 [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history:
          "02": '00:00:02 Placement: added lab: the Gateway''s selector went from "region in (us, asia)" to "region notin (eu)" [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"region in (us, asia)"|"region notin (eu)"]'
        programmed: "0/2"
        rejected:
          - {name: eu-1, message: "region is eu, which is excluded", reason: Selector}
          - {name: eu-2, message: "region is eu, which is excluded", reason: Selector}
        rejectedCounts: {Selector: 2}
        waiting:
          name: "3f169a00"
          message: "eu-1 waits for lab: its data plane has yet to program this revision; us-1: its data plane has yet to program this revision"
    deliveries: {lab: the same as eu-1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by lab, us-1; draining eu-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision"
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
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, removed: [us-1]}
    placement:
      spec: {awaited: [lab], clusters: [{name: lab}], draining: [eu-1, us-1], wait: "88c8ce9c"}
      status:
        clusters:
          - {name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: lab, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Pending}
          - {name: us-1, revision: ee5ab2f6, since: "2030-01-01T00:00:03Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by lab; draining eu-1, us-1 [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history:
          "03": '00:00:03 Placement: removed us-1: the Gateway''s selector went from "region notin (eu)" to "!region", so us-1 is left out: region is us, which is excluded [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"region notin (eu)"|"!region"]'
        programmed: "0/1"
        rejected:
          - {name: eu-1, message: "region is eu, which is excluded", reason: Selector}
          - {name: eu-2, message: "region is eu, which is excluded", reason: Selector}
          - {name: us-1, message: "region is us, which is excluded", reason: Selector}
        rejectedCounts: {Selector: 3}
        waiting:
          name: "88c8ce9c"
          message: "eu-1, us-1 waits for lab: its data plane has yet to program this revision"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by lab; draining eu-1, us-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision"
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
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [eu-2], removed: [lab]}
    placement:
      spec: {awaited: [eu-2], clusters: [{name: eu-2}], draining: [eu-1, lab, us-1], wait: "51c88893"}
      status:
        clusters:
          - {name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: eu-2, revision: ee5ab2f6, since: "2030-01-01T00:00:04Z", state: Pending}
          - {name: lab, revision: ee5ab2f6, since: "2030-01-01T00:00:04Z", state: Draining}
          - {name: us-1, revision: ee5ab2f6, since: "2030-01-01T00:00:03Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by eu-2; draining eu-1, lab, us-1 [generation 5]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; eu-2: its data plane has yet to program this revision [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5]"
        history:
          "04": '00:00:04 Placement: added eu-2; removed lab: the Gateway''s selector went from "!region" to "cost>5,cost<30", so lab is left out: cost is 5, not above 5 [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"!region"|"cost>5,cost<30"]'
        rejected:
          - {name: eu-1, message: "cost is 30, not below 30", reason: Selector}
          - {name: lab, message: "cost is 5, not above 5", reason: Selector}
          - {name: us-1, message: "cost is 40, not below 30", reason: Selector}
        waiting:
          name: "51c88893"
          message: "eu-1, lab, us-1 waits for eu-2: its data plane has yet to program this revision"
    deliveries: {eu-2: the same as eu-1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by eu-2; draining eu-1, lab, us-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; eu-2: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
