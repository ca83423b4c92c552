# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {DNSHealthCheck/shop/check: enforced, PlacementPolicy/shop/rule: enforced}
      probes: ["www.example.com: GET https://192.0.2.2:443/ every 10000 ms, within 2000 ms"]
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        clusters: [{name: b}]
        decidedBy: {generation: 1, policy: rule}
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        secrets: [shop/www.example.com-c8ab9169e4463c31]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: b, dns: Published, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"00": "00:00:00 Placement: added b", "01": "00:00:00 DNS: b entered DNS"}
        programmed: "1/1"
        rejected: [{name: a, message: "count: 1 was reached by clusters that rank higher", reason: Count}]
        rejectedCounts: {Count: 1}
    deliveries:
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
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        revision: cf54b921
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      addresses: [{type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      check:
        expectedStatus: [200]
        failureThreshold: 3
        interval: "10s"
        minRecords: 1
        path: "/"
        successThreshold: 1
        timeout: "2s"
        whenAllUnhealthy: PublishAll
      endpoints:
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {https: true, port: 443}, share: 1.0, weight: 100}
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [b]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
  PlacementPolicy/shop/rule:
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
{}
