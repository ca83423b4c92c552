# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - {name: admin, accepted: true, hostname: admin.example.com, reason: Accepted, zone: example.com}
      policies: {RolloutPolicy/shop/stages: enforced}
      probes:
        - "admin.example.com: connect to 192.0.2.1:80"
        - "admin.example.com: connect to 192.0.2.2:80"
        - "admin.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        followed: [RolloutPolicy/shop/stages]
        gatewayClassName: pilotage
        hosts: [admin.example.com, www.example.com]
        sources: {Gateway/shop/web: "97c1b59a", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: f9a6e1e0, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: f9a6e1e0, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: f9a6e1e0, since: "2030-01-01T00:00:00Z", state: Programmed}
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
                - name: admin
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: admin.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: admin}}
        revision: f9a6e1e0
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
        - name: admin
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: admin.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  admin.example.com:
    name: shop/admin.example.com-7461e98a96b97990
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
      host: admin.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b, c]}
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
  AuthPolicy/shop/auth:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=True Applied: applied in a, b, c"
      - "Enforced=True Enforced: enforced in a, b, c"
    observedGeneration: 1
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
  RolloutPolicy/shop/stages:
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
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
        - "admin.example.com: connect to 192.0.2.2:80"
        - "admin.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        hosts: [www.example.com]
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[admin] was removed"
          clusters: [a]
          earlierHosts: [admin.example.com]
          edited: [Gateway/shop/web]
          passed: 1
          revisions: [ccfd72ca]
          since: "2030-01-01T00:01:04.000Z"
          sources: f0b9f504
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: AwaitingApproval
        sources: {Gateway/shop/web: "9c60bbb3"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:01Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: f9a6e1e0, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: f9a6e1e0, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 7] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=False Progressing: the rollout 7389b16a is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 7] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 7389b16a began: Gateway shop/web was edited, so spec.listeners[admin] was removed [Gateway/shop/web|spec.listeners[admin]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"admin.example.com…]'
          "03": "00:00:01 DNS: a left DNS for admin.example.com, www.example.com: it is to try a new revision"
          "04": "00:01:04 DNS: a entered DNS"
        programmed: "1/3"
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[admin] was removed"
          clusters: [a]
          stage: 1
          stages: 2
          step: AwaitingApproval
          waiting: {name: b11e70c2, message: "stage 1 has passed, and the next needs an approval"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [admin.example.com, www.example.com]
          listeners:
            - {name: web, hostname: www.example.com, routes: 1}
            - {name: admin, hostname: admin.example.com, routes: 1}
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
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: web}}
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
                  - name: admin
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: admin.example.com
                    port: 80
                    protocol: HTTP
            - apiVersion: kuadrant.io/v1
              kind: AuthPolicy
              metadata: {name: auth-b3404d1b, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
              spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: admin}}
          replacedBy: "7389b16a"
          revision: f9a6e1e0
        revision: ccfd72ca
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
                - name: admin
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: admin.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth-b3404d1b, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: admin}}
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: web}}
        revision: f9a6e1e0
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 7389b16a is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 2] [since 00:00:01Z]"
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
records:
  admin.example.com:
    spec:
      endpoints:
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.5
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:04.000Z"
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 6]"]}
statuses:
  AuthPolicy/shop/auth:
    conditions:
      - "Accepted=True Accepted: it follows its gateway [generation 2]"
      - "Applied=False Pending: applied in a; not in b, c: it is on its way [generation 2] [since 00:00:01Z]"
      - "Enforced=False Pending: enforced in a; not in b, c: it is on its way [generation 2] [since 00:00:01Z]"
    observedGeneration: 2
