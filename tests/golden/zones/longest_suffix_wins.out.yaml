# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: below, accepted: true, hostname: x.a.example.com, reason: Accepted, zone: a.example.com}
        - {name: apex, accepted: true, hostname: a.example.com, reason: Accepted, zone: a.example.com}
        - {name: wild, accepted: true, hostname: "*.a.example.com", reason: Accepted, zone: a.example.com}
        - {name: near, accepted: true, hostname: xa.example.com, reason: Accepted, zone: example.com}
        - {name: top, accepted: true, hostname: example.com, reason: Accepted, zone: example.com}
        - {name: outside, accepted: true, hostname: anexample.com, reason: Accepted}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: ["*.a.example.com", a.example.com, example.com, x.a.example.com, xa.example.com]
        sources: {Gateway/shop/web: "475766ac", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "041e7aea", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: below
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: x.a.example.com
                  port: 80
                  protocol: HTTP
                - name: apex
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: a.example.com
                  port: 80
                  protocol: HTTP
                - name: wild
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.a.example.com"
                  port: 80
                  protocol: HTTP
                - name: near
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: xa.example.com
                  port: 80
                  protocol: HTTP
                - name: top
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: example.com
                  port: 80
                  protocol: HTTP
                - name: outside
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: anexample.com
                  port: 80
                  protocol: HTTP
        revision: "041e7aea"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: below
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: apex
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: wild
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: near
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: top
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: outside
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
  ManagedZone/shop/sub:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: a.example.com
    nameServers: [ns.a.example.com]
    recordCount: 0
zones:
  shop/example-com:
    delegations: {a.example.com: [ns.a.example.com]}
    hostsWithoutRecord: [example.com, xa.example.com]
  shop/sub: {hostsWithoutRecord: ["*.a.example.com", a.example.com, x.a.example.com]}
