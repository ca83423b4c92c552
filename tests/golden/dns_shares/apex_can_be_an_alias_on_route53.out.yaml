# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: example.com, reason: Accepted, zone: example.com}]
      probes: ["example.com: connect to lb-1.elb.eu-west-1.amazonaws.com:80"]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].hostname: lb.example.net of b is withheld: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        hosts: [example.com]
        sources: {Gateway/shop/web: a672e2d4, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "9c088941", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Unpublishable, revision: "9c088941", since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; b: it has no address that clients can use: lb.example.net: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: a entered DNS"}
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
      addresses: [{type: Hostname, value: lb-1.elb.eu-west-1.amazonaws.com}, {type: Hostname, value: lb.example.net}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; b: it has no address that clients can use: lb.example.net: a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  example.com:
    name: shop/example.com-1855b88b912aaa92
    spec:
      endpoints:
        - {address: lb-1.elb.eu-west-1.amazonaws.com, cluster: a, share: 1.0, weight: 100}
        - address: lb.example.net
          cluster: b
          message: "a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the cluster's Secret with pilotage.dev/addresses"
          weight: 0
          withheld: Unpublishable
      gateway: shop/web
      host: example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
