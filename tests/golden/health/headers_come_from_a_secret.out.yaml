# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      problems:
        - "error: DNSHealthCheck/shop/check: spec.headersSecretRef: the Secret headers does not exist; until then nothing is probed, and verdicts stay"
    placement:
      spec:
        clusters: [{name: a}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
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
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ccfd72ca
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
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      check:
        expectedStatus: [200]
        failureThreshold: 3
        headersSecretRef: {name: headers}
        interval: "10s"
        minRecords: 1
        path: "/"
        successThreshold: 1
        timeout: "2s"
        whenAllUnhealthy: PublishAll
      endpoints: [{address: "192.0.2.1", cluster: a, probe: {port: 80}, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False FellBack: DNSHealthCheck/shop/check: spec.headersSecretRef: the Secret headers does not exist; until then nothing is probed, and verdicts stay"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      probes:
        - "www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms, with the header Authorization"
      problems: null
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes: null
      problems:
        - "error: DNSHealthCheck/shop/check: spec.headersSecretRef: the Secret headers has the entry Host, a header that the probe sets itself; remove it; until then nothing is probed, and verdicts stay"
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False FellBack: DNSHealthCheck/shop/check: spec.headersSecretRef: the Secret headers has the entry Host, a header that the probe sets itself; remove it; until then nothing is probed, and verdicts stay [since 00:00:02Z]"
        controllerName: kuadrant.io/traffic-controller
