# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      issues: {www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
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
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
        revision: cf54b921
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate www.example.com-c8ab9169e4463c31 is being issued"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: [www.example.com]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    status:
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate www.example.com-c8ab9169e4463c31 is not issued: the issuer refuses"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, probes: ["www.example.com: connect to 192.0.2.1:443"]}
    placement:
      spec: {secrets: [shop/www.example.com-c8ab9169e4463c31]}
      status:
        clusters: [{name: a, dns: Published, revision: cf54b921, since: "2030-01-01T00:00:02Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"01": "00:00:02 DNS: a entered DNS"}
    deliveries:
      a:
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
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [since 00:00:02Z]"], published: [a]}
zones: null
