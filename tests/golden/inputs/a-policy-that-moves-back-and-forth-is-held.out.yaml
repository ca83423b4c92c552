# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2030-01-01T00:01:00Z"
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/restless: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        decidedBy: {generation: 1, policy: restless}
        gatewayClassName: pilotage
        now: "2030-01-01T00:00:00Z"
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
        rejected: [{name: b, message: the filter is false, reason: Filter}]
        rejectedCounts: {Filter: 1}
    deliveries:
      a:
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/restless:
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
    plan: {added: [b], expires: "2030-01-01T00:02:00Z", removed: [a]}
    placement:
      spec:
        awaited: [b]
        clusters: [{name: b}]
        departures: [{cluster: a, times: ["2030-01-01T00:01:01Z"]}]
        draining: [a]
        now: "2030-01-01T00:01:00Z"
        wait: d8c19ede
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:01:01Z", state: Draining}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:01:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b; draining a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": "00:01:01 Placement: added b; removed a: the time reached 2030-01-01T00:01:00Z, so a is left out: the filter is false"
        rejected: [{name: a, message: the filter is false, reason: Filter}]
        waiting: {name: d8c19ede, message: "a waits for b: its data plane has yet to program this revision"}
    deliveries: {b: the same as a}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b; draining a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [a], expires: "2030-01-01T00:03:00Z", removed: [b]}
    placement:
      spec:
        awaited: [a]
        clusters: [{name: a}]
        departures: [{cluster: a, times: ["2030-01-01T00:01:01Z"]}, {cluster: b, times: ["2030-01-01T00:02:02Z"]}]
        draining: [b]
        now: "2030-01-01T00:02:00Z"
        wait: "85a6017f"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:02:02Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:02:02Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a; draining b [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history:
          "02": "00:02:02 Placement: added a; removed b: the time reached 2030-01-01T00:02:00Z, so b is left out: the filter is false"
        rejected: [{name: b, message: the filter is false, reason: Filter}]
        waiting: {name: "85a6017f", message: "b waits for a: its data plane has yet to program this revision"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a; draining b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], expires: "2030-01-01T00:04:00Z", removed: [a]}
    placement:
      spec:
        awaited: [b]
        clusters: [{name: b}]
        departures:
          - {cluster: b, times: ["2030-01-01T00:02:02Z"]}
          - {cluster: a, times: ["2030-01-01T00:01:01Z", "2030-01-01T00:03:03Z"]}
        draining: [a]
        now: "2030-01-01T00:03:00Z"
        wait: "3e8d964a"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:03:03Z", state: Draining}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:03:03Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b; draining a [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history:
          "03": "00:03:03 Placement: added b; removed a: the time reached 2030-01-01T00:03:00Z, so a is left out: the filter is false"
        rejected: [{name: a, message: the filter is false, reason: Filter}]
        waiting: {name: "3e8d964a", message: "a waits for b: its data plane has yet to program this revision"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b; draining a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [a], expires: "2030-01-01T00:05:00Z", removed: [b]}
    placement:
      spec:
        awaited: [a]
        clusters: [{name: a}]
        departures:
          - {cluster: a, times: ["2030-01-01T00:01:01Z", "2030-01-01T00:03:03Z"]}
          - {cluster: b, times: ["2030-01-01T00:02:02Z", "2030-01-01T00:04:04Z"]}
        draining: [b]
        now: "2030-01-01T00:04:00Z"
        wait: "3d14690e"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:04:04Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:04:04Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a; draining b [generation 5]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5]"
        history:
          "04": "00:04:04 Placement: added a; removed b: the time reached 2030-01-01T00:04:00Z, so b is left out: the filter is false"
        rejected: [{name: b, message: the filter is false, reason: Filter}]
        waiting: {name: "3d14690e", message: "b waits for a: its data plane has yet to program this revision"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a; draining b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], expires: "2030-01-01T00:06:00Z", removed: [a]}
    placement:
      spec:
        awaited: [b]
        clusters: [{name: b}]
        departures:
          - {cluster: b, times: ["2030-01-01T00:02:02Z", "2030-01-01T00:04:04Z"]}
          - {cluster: a, times: ["2030-01-01T00:01:01Z", "2030-01-01T00:03:03Z", "2030-01-01T00:05:05Z"]}
        draining: [a]
        now: "2030-01-01T00:05:00Z"
        wait: bb6d9570
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:05:05Z", state: Draining}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:05:05Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b; draining a [generation 6]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 6]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6]"
        history:
          "05": "00:05:05 Placement: added b; removed a: the time reached 2030-01-01T00:05:00Z, so a is left out: the filter is false"
        rejected: [{name: a, message: the filter is false, reason: Filter}]
        waiting: {name: bb6d9570, message: "a waits for b: its data plane has yet to program this revision"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b; draining a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      expires: "2030-01-01T00:07:00Z"
      holds: [Flapping]
      policies: {PlacementPolicy/shop/restless: "held: Flapping"}
      problems:
        - "error: PlacementPolicy/shop/restless: spec: it moves the gateway back and forth: it has left a 3 times within an hour, and would return; the gateway stays until 2030-01-01T01:01:01Z, or until the policy is edited, as by favouring cluster.placed"
      removed: null
    placement:
      spec: {now: "2030-01-01T00:06:00Z"}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b; draining a [generation 7]"
          - "Held=True Flapping: PlacementPolicy/shop/restless: spec: it moves the gateway back and forth: it has left a 3 times within an hour, and would return; the gateway stays until 2030-01-01T01:01:01Z, or until the policy is edited, as by favouring cluster.placed [generation 7] [since 00:06:06Z]"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7]"
        placementHeld: true
        rejected: [{name: a, message: "the last decision stays, and did not choose it", reason: Held}]
        rejectedCounts: {Filter: null, Held: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b; draining a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True Flapping: PlacementPolicy/shop/restless: spec: it moves the gateway back and forth: it has left a 3 times within an hour, and would return; the gateway stays until 2030-01-01T01:01:01Z, or until the policy is edited, as by favouring cluster.placed [since 00:06:06Z]"
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/restless:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: PlacementPolicy/shop/restless: spec: it moves the gateway back and forth: it has left a 3 times within an hour, and would return; the gateway stays until 2030-01-01T01:01:01Z, or until the policy is edited, as by favouring cluster.placed [since 00:06:06Z]"
        controllerName: kuadrant.io/traffic-controller
---
# What step 8 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2030-01-01T01:03:00Z"
      holds: null
      policies: {PlacementPolicy/shop/restless: enforced}
      problems: null
      removed: [b]
    placement:
      spec:
        awaited: [a]
        clusters: [{name: a}]
        departures:
          - {cluster: a, times: ["2030-01-01T00:03:03Z", "2030-01-01T00:05:05Z"]}
          - {cluster: b, times: ["2030-01-01T00:04:04Z", "2030-01-01T01:02:07Z"]}
        draining: [b]
        now: "2030-01-01T01:02:00Z"
        wait: "1d034cb0"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T01:02:07Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T01:02:07Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a; draining b [generation 8]"
          - "Held=False NotHeld: no failure holds a last good result [generation 8] [since 01:02:07Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 8]"
          - "RolledOut=True RolledOut: no change is on its way [generation 8]"
        history:
          "06": "01:02:07 Placement: added a; removed b: the time reached 2030-01-01T01:02:00Z, so b is left out: the filter is false"
        placementHeld: null
        rejected: [{name: b, message: the filter is false, reason: Filter}]
        rejectedCounts: {Filter: 1, Held: null}
        waiting: {name: "1d034cb0", message: "b waits for a: its data plane has yet to program this revision"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a; draining b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 01:02:07Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/restless:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use [since 01:02:07Z]"
        controllerName: kuadrant.io/traffic-controller
