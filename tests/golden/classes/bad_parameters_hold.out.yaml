# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: b3997bdb}
      status:
        clusters: [{name: a, revision: "8bbf7b84", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              gatewayClassName: envoy
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "8bbf7b84"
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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [InvalidParameters]
      problems:
        - "error: ConfigMap/admin/class: data.params: must be a JSON object: EOF while parsing an object at line 1 column 1"
    placement:
      status:
        clusters: [{name: a, revision: "8bbf7b84", since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data.params: must be a JSON object: EOF while parsing an object at line 1 column 1 [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.params: must be a JSON object: EOF while parsing an object at line 1 column 1 [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data.params: must be a JSON object: EOF while parsing an object at line 1 column 1 [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.params: must be a JSON object: EOF while parsing an object at line 1 column 1 [generation 2] [since 00:00:01Z]"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: ConfigMap/admin/class: data.downstreamClass: downstreamClass must be the name of a GatewayClass in the clusters"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data.downstreamClass: downstreamClass must be the name of a GatewayClass in the clusters [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.downstreamClass: downstreamClass must be the name of a GatewayClass in the clusters [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data.downstreamClass: downstreamClass must be the name of a GatewayClass in the clusters [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.downstreamClass: downstreamClass must be the name of a GatewayClass in the clusters [generation 2] [since 00:00:01Z]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: ConfigMap/admin/class: data.downstreamNamespace: downstreamNamespace must be a namespace's name, which may contain {namespace}"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data.downstreamNamespace: downstreamNamespace must be a namespace's name, which may contain {namespace} [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.downstreamNamespace: downstreamNamespace must be a namespace's name, which may contain {namespace} [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data.downstreamNamespace: downstreamNamespace must be a namespace's name, which may contain {namespace} [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.downstreamNamespace: downstreamNamespace must be a namespace's name, which may contain {namespace} [generation 2] [since 00:00:01Z]"
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ["error: ConfigMap/admin/class: data.listenerSets: listenerSets must be Deliver or Merge"]}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data.listenerSets: listenerSets must be Deliver or Merge [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.listenerSets: listenerSets must be Deliver or Merge [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data.listenerSets: listenerSets must be Deliver or Merge [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.listenerSets: listenerSets must be Deliver or Merge [generation 2] [since 00:00:01Z]"
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ['error: ConfigMap/admin/class: data.localSecrets: localSecrets must be "true" or "false"']}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidParameters: ConfigMap/admin/class: data.localSecrets: localSecrets must be "true" or "false" [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - 'Accepted=False InvalidParameters: ConfigMap/admin/class: data.localSecrets: localSecrets must be "true" or "false" [since 00:00:01Z]'
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidParameters: ConfigMap/admin/class: data.localSecrets: localSecrets must be "true" or "false" [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - 'Accepted=False InvalidParameters: ConfigMap/admin/class: data.localSecrets: localSecrets must be "true" or "false" [generation 2] [since 00:00:01Z]'
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: ConfigMap/admin/class: data.ingressClass: ingressClass must be the name of one IngressClass in the clusters"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data.ingressClass: ingressClass must be the name of one IngressClass in the clusters [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.ingressClass: ingressClass must be the name of one IngressClass in the clusters [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data.ingressClass: ingressClass must be the name of one IngressClass in the clusters [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data.ingressClass: ingressClass must be the name of one IngressClass in the clusters [generation 2] [since 00:00:01Z]"
