# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {blog.example.com-bc978cf1dc77ac76: {dnsNames: [blog.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.www.blog
          accepted: true
          certificate: {dnsNames: [blog.example.com], secret: blog.example.com-bc978cf1dc77ac76}
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/blog/www
          zone: example.com
      probes: ["blog.example.com: connect to 192.0.2.1:443"]
    placement:
      spec:
        certificates:
          - dnsNames: [blog.example.com]
            issuerRef: {kind: Embedded}
            listener: secure.www.blog
            secret: blog.example.com-bc978cf1dc77ac76
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [blog.example.com]
        secrets: [shop/blog.example.com-bc978cf1dc77ac76]
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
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
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: v1
            kind: Secret
            metadata:
              name: blog.example.com-bc978cf1dc77ac76
              annotations: {pilotage.dev/source: shop/blog.example.com-bc978cf1dc77ac76}
              namespace: shop
            type: kubernetes.io/tls
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-8318e15aa941c4c8f4929df27fd4a45e
              annotations: {pilotage.dev/source: blog/www}
              namespace: shop
            spec:
              from: [{kind: ListenerSet, group: gateway.networking.k8s.io, namespace: blog}]
              to: [{kind: Secret, name: blog.example.com-bc978cf1dc77ac76, group: ""}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: www, annotations: {pilotage.dev/source: blog/www}, namespace: blog}
            spec:
              listeners:
                - name: secure
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs:
                      - {kind: Secret, name: blog.example.com-bc978cf1dc77ac76, group: "", namespace: shop}
                    mode: Terminate
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: ee5ab2f6
        secretCopies:
          shop/blog.example.com-bc978cf1dc77ac76: version 1 for blog.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  blog.example.com:
    name: shop/blog.example.com-97e5c0c97398053e
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: blog.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=True Programmed: every cluster of the gateway serves its valid listeners"
    listeners:
      - name: secure
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
          - "DNSReady=True Published: it is published"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
