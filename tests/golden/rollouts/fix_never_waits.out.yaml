# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9f281247", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: "9531ab90", since: "2030-01-01T00:00:00Z", state: Failed}
          - {name: b, revision: "9531ab90", since: "2030-01-01T00:00:00Z", state: Failed}
          - {name: c, revision: "9531ab90", since: "2030-01-01T00:00:00Z", state: Failed}
        conditions:
          - "Ready=False Invalid: served by 0 of 3 clusters; not yet by a, b, c; a reports: "
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane does not program the Gateway"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c"}
        programmed: "0/3"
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
                  port: 81
                  protocol: HTTP
        revision: "9531ab90"
      b: the same as a
      c: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Invalid: served by 0 of 3 clusters; not yet by a, b, c; a reports: "
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane does not program the Gateway"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: a reports: "
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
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
    plan:
      added: null
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 80"
          edited: [Gateway/shop/web]
          revisions: [ccfd72ca]
          since: "2030-01-01T00:00:01.000Z"
          sources: f0b9f504
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: "9c60bbb3"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": "00:00:01 Revision: the rollout 7389b16a began: Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 80 [Gateway/shop/web|spec.listeners[web].port|81|80]"
          "02": "00:00:01 Revision: the rollout 7389b16a is complete"
          "03": "00:00:01 DNS: a, b, c entered DNS"
        programmed: "3/3"
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 80"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: web, hostname: www.example.com}]}
        gateway: {generation: 2}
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
        previous:
          generation: 1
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
                    port: 81
                    protocol: HTTP
          replacedBy: "7389b16a"
          revision: "9531ab90"
        revision: ccfd72ca
      b:
        baseline: {addresses: ["192.0.2.2"], listeners: [{name: web, hostname: www.example.com}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
        previous:
          generation: 1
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
                    port: 81
                    protocol: HTTP
          replacedBy: "7389b16a"
          revision: "9531ab90"
        revision: ccfd72ca
      c:
        baseline: {addresses: ["192.0.2.3"], listeners: [{name: web, hostname: www.example.com}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
        previous:
          generation: 1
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
                    port: 81
                    protocol: HTTP
          replacedBy: "7389b16a"
          revision: "9531ab90"
        revision: ccfd72ca
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2] [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2] [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 2] [since 00:00:01Z]"]
      published: [a, b, c]
zones: null
