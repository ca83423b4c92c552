# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}]
      probes: ["www.shop.apps.test: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: a96050c8, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: c210ce06, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
    deliveries:
      a:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: [www.shop.apps.test]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: c210ce06
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.shop.apps.test leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.shop.apps.test:
    name: pilotage-system/www.shop.apps.test-68ed331580b741e1
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.shop.apps.test
      ttl: 60
      zone: apps-test
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [MissingLabel]
      listeners:
        - {name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - {name: new, accepted: true, hostname: new.shop.apps.test, reason: Accepted}
      problems:
        - 'error: Namespace/shop: metadata.labels[pilotage.dev/tenant]: is missing, so the tenant keeps what it has of the shared clusters and zones, and gets no more; set it to "true", or to "false" to take that away'
        - 'warning: Gateway/shop/web: spec.listeners[1].hostname: gets no DNS record: new.shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
    placement:
      status:
        clusters: [{name: a, dns: Published, revision: c210ce06, since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [since 00:00:01Z]"
          - 'Held=True MissingLabel: Namespace/shop: metadata.labels[pilotage.dev/tenant]: is missing, so the tenant keeps what it has of the shared clusters and zones, and gets no more; set it to "true", or to "false" to take that away [since 00:00:01Z]'
          - "Available=True Available: clients are served"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
        placementHeld: true
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - 'Held=True MissingLabel: Namespace/shop: metadata.labels[pilotage.dev/tenant]: is missing, so the tenant keeps what it has of the shared clusters and zones, and gets no more; set it to "true", or to "false" to take that away [generation 2] [since 00:00:01Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.shop.apps.test leads to a [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: new
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
            - 'DNSReady=False NotPermitted: new.shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true" [generation 2] [since 00:00:01Z]'
          supportedKinds: [HTTPRoute, GRPCRoute]
subdomains: null
