# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {TransformPolicy/shop/big: enforced}
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", TransformPolicy/shop/big: "56c1d503"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:00Z", state: Programmed}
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
            metadata:
              name: web
              annotations:
                a: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
                pilotage.dev/source: shop/web
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: "24bed2e0"
        transformedBy: [shop/big]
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
  TransformPolicy/shop/big:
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
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: "954f7ba4"
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: ["0d5a251b"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "10ab878e"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: "24bed2e0", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout 954f7ba4 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout 954f7ba4 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/3"
        rollout:
          name: "954f7ba4"
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "2dcc7695", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 954f7ba4 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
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
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        rollout:
          failing: {clusters: [a], since: "2030-01-01T00:01:02.000Z"}
          since: "2030-01-01T00:01:02.000Z"
          step: Trying
      status:
        clusters:
          - {name: a, dns: Rollout, revision: "0d5a251b", since: "2030-01-01T00:01:02Z", state: Failed}
          - {name: b, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Invalid: served by 1 of 3 clusters; an earlier revision by b, c; a reports: no such port [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Progressing: the rollout 954f7ba4 is in stage 1 of 2: a: it refuses the revision: no such port [generation 4] [since 00:00:01Z]"
        programmed: "1/3"
        rollout: {step: Trying, waiting: {name: d8b7580f, message: "a: it refuses the revision: no such port"}}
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
            metadata:
              name: web
              annotations:
                a: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
                pilotage.dev/source: shop/web
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 81
                  protocol: HTTP
        revision: "0d5a251b"
      b:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations:
                a: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
                pilotage.dev/source: shop/web
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: "24bed2e0"
        transformedBy: [shop/big]
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Invalid: served by 1 of 3 clusters; an earlier revision by b, c; a reports: no such port [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 954f7ba4 is in stage 1 of 2: a: it refuses the revision: no such port [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 2]"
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
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 5]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
      problems:
        - "error: Gateway/shop/web: the rollout 954f7ba4 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          batch: null
          failing: null
          failure: "a: it refuses the revision: no such port"
          outOfDns: null
          since: "2030-01-01T00:01:07.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:01:07Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:01:07Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: "24bed2e0", since: "2030-01-01T00:01:07Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 8] [since 00:00:01Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout 954f7ba4 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 8] [since 00:01:07Z]"
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=False RolloutFailed: the rollout 954f7ba4 has failed in stage 1 of 2: a: it refuses the revision: no such port [generation 8] [since 00:00:01Z]"
        history:
          "04": "00:01:07 Revision: the rollout 954f7ba4 failed in stage 1: a: it refuses the revision: no such port"
          "05": "00:01:10 DNS: a entered DNS"
        programmed: "0/3"
        rollout: {step: Failed, waiting: {name: "761971c8"}}
    deliveries:
      a:
        gateway: {generation: 1}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations:
                a: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
                pilotage.dev/source: shop/web
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: "24bed2e0"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout 954f7ba4 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:07Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout 954f7ba4 has failed in stage 1 of 2: a: it refuses the revision: no such port [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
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
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 8]"]
      published: [a, b, c]
      withdrawn: null
