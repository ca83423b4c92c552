# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters"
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
        revision: ccfd72ca
      b: the same as a
      c: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters"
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
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - {name: api, accepted: true, hostname: api.example.com, reason: Accepted, zone: example.com}
    placement:
      spec:
        hosts: [api.example.com, www.example.com]
        rollout:
          name: "6b087b50"
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[api] was added"
          clusters: [a]
          edited: [Gateway/shop/web]
          failing: {clusters: [a], since: "2030-01-01T00:00:01.000Z"}
          onlyAdds: true
          revisions: ["1360adbc"]
          since: "2030-01-01T00:00:01.000Z"
          sources: a5ee73de
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Trying
        sources: {Gateway/shop/web: ffda92d4}
      status:
        clusters:
          - {name: a, dns: Published, revision: "1360adbc", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c; a: its listener api is not programmed [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout 6b087b50 is in stage 1 of 2: a: its listener api is not programmed [generation 3] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 6b087b50 began: Gateway shop/web was edited, so spec.listeners[api] was added [Gateway/shop/web|spec.listeners[api]||{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"api.example.com",…]'
        programmed: "1/3"
        rollout:
          name: "6b087b50"
          cause: "Gateway shop/web was edited, so spec.listeners[api] was added"
          clusters: [a]
          stage: 1
          stages: 2
          step: Trying
          waiting: {name: b98045f1, message: "a: its listener api is not programmed"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
                - name: api
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: api.example.com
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
          replacedBy: "6b087b50"
          revision: ccfd72ca
        revision: "1360adbc"
      b:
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
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c; a: its listener api is not programmed [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 6b087b50 is in stage 1 of 2: a: its listener api is not programmed [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: api
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [generation 2] [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
zones: {shop/example-com: {hostsWithoutRecord: [api.example.com]}}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "api.example.com: connect to 192.0.2.1:80"
        - "api.example.com: connect to 192.0.2.2:80"
        - "api.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        rollout:
          batch: null
          clusters: null
          failing: null
          onlyAdds: null
          passed: 3
          position: 3
          since: "2030-01-01T00:00:02.000Z"
          stage: 2
          step: Complete
      status:
        clusters:
          - {name: a, dns: Published, revision: "1360adbc", since: "2030-01-01T00:00:02Z", state: Programmed}
          - {name: b, dns: Published, revision: "1360adbc", since: "2030-01-01T00:00:02Z", state: Programmed}
          - {name: c, dns: Published, revision: "1360adbc", since: "2030-01-01T00:00:02Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 5] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5] [since 00:00:02Z]"
        history: {"03": "00:00:02 Revision: the rollout 6b087b50 is complete", "04": "00:00:05 DNS: b, c entered DNS"}
        programmed: "3/3"
        rollout: {clusters: null, stage: 2, step: Complete, waiting: null}
    deliveries:
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
                - name: api
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: api.example.com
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
          replacedBy: "6b087b50"
          revision: ccfd72ca
        revision: "1360adbc"
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
                - name: api
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: api.example.com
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
          replacedBy: "6b087b50"
          revision: ccfd72ca
        revision: "1360adbc"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:02Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: api
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
            - "DNSReady=True Published: api.example.com leads to a, b, c [generation 2] [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  api.example.com:
    name: shop/api.example.com-307efd2bf170b5b0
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
      host: api.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 5] [since 00:00:02Z]"]
      published: [a, b, c]
zones: null
