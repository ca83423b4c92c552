# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      probes:
        - "www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}, {name: d}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c, d", "01": "00:00:00 DNS: a, b entered DNS"}
        programmed: "4/4"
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
      d: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters"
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
            - "Programmed=True Programmed: served by 4 of 4 clusters"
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
        - {address: "192.0.2.1", cluster: a, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b]}
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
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
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: b2d3f027
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: ["9531ab90"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "0678a103"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/4"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "7f15128f", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 4 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          healthy: true
          probe: {port: 80}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.1:81/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"
    placement:
      spec:
        rollout:
          settling: {clusters: [a], since: "2030-01-01T00:01:02.000Z"}
          since: "2030-01-01T00:01:02.000Z"
          step: Trying
      status:
        clusters:
          - {name: a, dns: Rollout, revision: "9531ab90", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a serves it, and has to for a moment longer [generation 4] [since 00:00:01Z]"
        programmed: "1/4"
        rollout: {step: Trying, waiting: {name: b345417e, message: "a serves it, and has to for a moment longer"}}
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
                  port: 81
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
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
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
      d: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a serves it, and has to for a moment longer [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 4 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          healthy: true
          probe: {port: 81}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 4]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec: {rollout: {settling: null, since: "2030-01-01T00:01:06.000Z", step: Probing}}
      status:
        conditions:
          - "Ready=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 6] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=True Available: clients are served [generation 6]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a: it has yet to pass a probe for www.example.com [generation 6] [since 00:00:01Z]"
        rollout:
          step: Probing
          waiting: {name: d3ebb690, message: "a: it has yet to pass a probe for www.example.com"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a: it has yet to pass a probe for www.example.com [generation 2] [since 00:00:01Z]"
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          probe: {port: 81}
          probedSince: "2030-01-01T00:01:06.000Z"
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 5]"]}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      probes:
        - "www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"
      problems:
        - "error: Gateway/shop/web: the rollout b2d3f027 failed on a: it is unhealthy for www.example.com: 503. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          batch: null
          failure: "a: it is unhealthy for www.example.com: 503"
          outOfDns: null
          since: "2030-01-01T00:01:19.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:01:19Z", state: Unhealthy}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:19Z", state: Held}
          - {name: c, behind: true, revision: ccfd72ca, since: "2030-01-01T00:01:19Z", state: Held}
          - {name: d, behind: true, revision: ccfd72ca, since: "2030-01-01T00:01:19Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d; a: it is unhealthy for www.example.com: 503 [generation 11] [since 00:00:01Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout b2d3f027 failed on a: it is unhealthy for www.example.com: 503. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 11] [since 00:01:19Z]"
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=False RolloutFailed: the rollout b2d3f027 has failed in stage 1 of 2: a: it is unhealthy for www.example.com: 503 [generation 11] [since 00:00:01Z]"
        history:
          "04": "00:01:19 Revision: the rollout b2d3f027 failed in stage 1: a: it is unhealthy for www.example.com: 503"
        programmed: "0/4"
        rollout: {step: Failed, waiting: {name: c07f8317, message: "a: it is unhealthy for www.example.com: 503"}}
    deliveries:
      a:
        gateway: {generation: 1}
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
        previous: null
        revision: ccfd72ca
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d; a: it is unhealthy for www.example.com: 503 [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout b2d3f027 failed on a: it is unhealthy for www.example.com: 503. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:19Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout b2d3f027 has failed in stage 1 of 2: a: it is unhealthy for www.example.com: 503 [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 4 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          healthy: false
          message: "503"
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:06.000Z"
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 8]"]}
