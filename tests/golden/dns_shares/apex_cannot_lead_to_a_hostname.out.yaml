# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      probes: ["example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].hostname: lb-1.elb.eu-west-1.amazonaws.com of a is withheld: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [example.com]
        sources: {Gateway/shop/web: a672e2d4, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Unpublishable, revision: "9c088941", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, dns: Published, revision: "9c088941", since: "2030-01-01T00:00:00Z", state: Unhealthy}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it has no address that clients can use: lb-1.elb.eu-west-1.amazonaws.com: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: it has no address that clients can use: lb-1.elb.eu-west-1.amazonaws.com: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: b entered DNS"}
        programmed: "2/2"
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
                  hostname: example.com
                  port: 80
                  protocol: HTTP
        revision: "9c088941"
      b: the same as a
    status:
      addresses: [{type: Hostname, value: lb-1.elb.eu-west-1.amazonaws.com}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it has no address that clients can use: lb-1.elb.eu-west-1.amazonaws.com: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: it has no address that clients can use: lb-1.elb.eu-west-1.amazonaws.com: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  example.com:
    name: shop/example.com-1855b88b912aaa92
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
        - address: lb-1.elb.eu-west-1.amazonaws.com
          cluster: a
          message: "a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          weight: 0
          withheld: Unpublishable
        - {address: "192.0.2.2", cluster: b, healthy: false, message: "503", probe: {port: 80}, share: 1.0, weight: 100}
      gateway: shop/web
      host: example.com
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
---
# What step 2 changes. Null stands for a field that is gone.
gateways: {shop/web: {plan: {added: null}}}
records:
  example.com:
    spec:
      endpoints:
        - address: lb-1.elb.eu-west-1.amazonaws.com
          cluster: a
          message: "a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          weight: 0
          withheld: Unpublishable
        - {address: "192.0.2.2", cluster: b, healthy: false, message: "503", share: 1.0, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}
statuses:
  ManagedZone/shop/example-com: {conditions: ["Ready=True Ready: the provider serves the zone [generation 2]"]}
