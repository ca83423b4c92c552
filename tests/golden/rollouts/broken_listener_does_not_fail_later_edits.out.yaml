# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - {name: bad, accepted: true, hostname: bad.example.com, reason: Accepted, zone: example.com}
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [bad.example.com, www.example.com]
        sources: {Gateway/shop/web: "0af2e324", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "754736cf", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, dns: Published, revision: "754736cf", since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: c, dns: Published, revision: "754736cf", since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters; a: its listener bad is not programmed"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c", "01": "00:00:00 DNS: a, b, c entered DNS"}
        programmed: "3/3"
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
                - name: bad
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: bad.example.com
                  port: 80
                  protocol: HTTP
        revision: "754736cf"
      b: the same as a
      c: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters; a: its listener bad is not programmed"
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
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: bad
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: a reports: "
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b, c]}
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
zones: {shop/example-com: {hostsWithoutRecord: [bad.example.com]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      probes:
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:81"
        - "www.example.com: connect to 192.0.2.3:81"
    placement:
      spec:
        rollout:
          name: "37dd25c8"
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          edited: [Gateway/shop/web]
          passed: 3
          position: 3
          revisions: [f8c8f9c8]
          since: "2030-01-01T00:01:07.000Z"
          sources: ebd6186e
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: "0a86541f"}
      status:
        clusters:
          - {name: a, dns: Published, revision: f8c8f9c8, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, dns: Published, revision: f8c8f9c8, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: c, dns: Published, revision: f8c8f9c8, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters; a: its listener bad is not programmed [generation 11] [since 00:01:04Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 11]"
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=True RolledOut: no change is on its way [generation 11] [since 00:01:07Z]"
        history:
          "02": "00:00:01 Revision: the rollout 37dd25c8 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:04 DNS: a entered DNS"
          "05": "00:01:07 Revision: the rollout 37dd25c8 is complete"
        rollout:
          name: "37dd25c8"
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}, {name: bad, hostname: bad.example.com}]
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
                  port: 81
                  protocol: HTTP
                - name: bad
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: bad.example.com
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
                    port: 80
                    protocol: HTTP
                  - name: bad
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: bad.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "37dd25c8"
          revision: "754736cf"
        revision: f8c8f9c8
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}, {name: bad, hostname: bad.example.com}]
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
                  port: 81
                  protocol: HTTP
                - name: bad
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: bad.example.com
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
                    port: 80
                    protocol: HTTP
                  - name: bad
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: bad.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "37dd25c8"
          revision: "754736cf"
        revision: f8c8f9c8
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}, {name: bad, hostname: bad.example.com}]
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
                  port: 81
                  protocol: HTTP
                - name: bad
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: bad.example.com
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
                    port: 80
                    protocol: HTTP
                  - name: bad
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: bad.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "37dd25c8"
          revision: "754736cf"
        revision: f8c8f9c8
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 3 of 3 clusters; a: its listener bad is not programmed [generation 2] [since 00:01:04Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:01:07Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:01:04Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: bad
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Invalid: a reports:  [generation 2]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:01:04.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:01:07.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:01:07.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 12]"]}
