# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - {name: http, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {DNSHealthCheck/shop/check: enforced, TransformPolicy/shop/change: enforced}
      probes:
        - "www.example.com: GET https://192.0.2.1:443/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET https://192.0.2.2:8443/ every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        keys: [{hostname: www.example.com, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
        secrets: [shop/tls]
        sources:
          Gateway/shop/web: "2ab54bb8"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "0c2b2b93"
      status:
        clusters:
          - {name: a, dns: Published, revision: b1cd657e, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ff7fa00a, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: a, b entered DNS"}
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
                - name: http
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        revision: b1cd657e
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
      b:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: http
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 8443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: shop/tls}, namespace: shop}
            type: kubernetes.io/tls
        revision: ff7fa00a
        secretCopies: {shop/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
        transformedBy: [shop/change]
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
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
        - {address: "192.0.2.1", cluster: a, probe: {https: true, port: 443}, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, probe: {https: true, port: 8443}, share: 0.5, weight: 100}
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a, b]}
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
  TransformPolicy/shop/change:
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
    plan:
      added: null
      probes:
        - "www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"
records:
  www.example.com:
    spec:
      check: {protocol: HTTP}
      endpoints:
        - {address: "192.0.2.1", cluster: a, probe: {port: 80}, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, probe: {port: 80}, share: 0.5, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"]}
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.1:9000/ every 5000 ms, within 1000 ms"
        - "www.example.com: GET http://192.0.2.2:9000/ every 5000 ms, within 1000 ms"
records:
  www.example.com:
    spec:
      check: {interval: "5s", port: 9000, timeout: "1s"}
      endpoints:
        - {address: "192.0.2.1", cluster: a, probe: {port: 9000}, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, probe: {port: 9000}, share: 0.5, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=True Enforced: its result is in use [generation 3]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
