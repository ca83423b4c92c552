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
      holds: [RolloutFailed]
      problems:
        - "error: Gateway/shop/web: the rollout b2d3f027 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          failure: "a: it refuses the revision: no such port"
          revisions: ["9531ab90"]
          since: "2030-01-01T00:01:06.000Z"
          sources: "0678a103"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 8] [since 00:00:01Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout b2d3f027 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 8] [since 00:01:06Z]"
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=False RolloutFailed: the rollout b2d3f027 has failed in stage 1 of 2: a: it refuses the revision: no such port [generation 8] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:06 Revision: the rollout b2d3f027 failed in stage 1: a: it refuses the revision: no such port"
          "05": "00:01:09 DNS: a entered DNS"
        programmed: "0/3"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: Failed
          waiting: {name: c07f8317, message: "a: it refuses the revision: no such port"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout b2d3f027 failed on a: it refuses the revision: no such port. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81. Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:06Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout b2d3f027 has failed in stage 1 of 2: a: it refuses the revision: no such port [generation 2] [since 00:00:01Z]"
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
records: {www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 8]"]}}}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: null
      probes:
        - "www.example.com: connect to 192.0.2.1:82"
        - "www.example.com: connect to 192.0.2.2:82"
        - "www.example.com: connect to 192.0.2.3:82"
      problems: null
    placement:
      spec:
        rollout:
          name: f1a80c2c
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 82"
          clusters: null
          failure: null
          passed: 3
          position: 3
          revisions: [d3033b9f]
          since: "2030-01-01T00:02:16.000Z"
          sources: "78292de4"
          stage: 2
          started: "2030-01-01T00:01:10.000Z"
          step: Complete
        sources: {Gateway/shop/web: "56c12fa1"}
      status:
        clusters:
          - {name: a, dns: Published, revision: d3033b9f, since: "2030-01-01T00:02:10Z", state: Programmed}
          - {name: b, dns: Published, revision: d3033b9f, since: "2030-01-01T00:02:13Z", state: Programmed}
          - {name: c, dns: Published, revision: d3033b9f, since: "2030-01-01T00:02:13Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 18] [since 00:02:13Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 18] [since 00:01:10Z]"
          - "Available=True Available: clients are served [generation 18]"
          - "RolledOut=True RolledOut: no change is on its way [generation 18] [since 00:02:16Z]"
        history:
          "06": "00:01:10 Revision: the rollout f1a80c2c began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 82 [Gateway/shop/web|spec.listeners[web].port|80|82]"
          "07": "00:01:10 DNS: a left DNS for www.example.com: it is to try a new revision"
          "08": "00:02:13 DNS: a entered DNS"
          "09": "00:02:16 Revision: the rollout f1a80c2c is complete"
        programmed: "3/3"
        rollout:
          name: f1a80c2c
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 82"
          clusters: null
          stage: 2
          step: Complete
          waiting: null
    deliveries:
      a:
        gateway: {generation: 3}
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
                  port: 82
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
          replacedBy: f1a80c2c
          revision: ccfd72ca
        revision: d3033b9f
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        gateway: {generation: 3}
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
                  port: 82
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
          replacedBy: f1a80c2c
          revision: ccfd72ca
        revision: d3033b9f
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        gateway: {name: web, generation: 3, namespace: shop}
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
                  port: 82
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
          replacedBy: f1a80c2c
          revision: ccfd72ca
        revision: d3033b9f
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:02:13Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=False NotHeld: no failure holds a last good result [generation 3] [since 00:01:10Z]"
        - "Available=True Available: clients are served [generation 3]"
        - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:02:16Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:02:13Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 3]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 82
          healthy: true
          probe: {port: 82}
          probedSince: "2030-01-01T00:02:13.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 82
          healthy: true
          probe: {port: 82}
          probedSince: "2030-01-01T00:02:16.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 82
          healthy: true
          probe: {port: 82}
          probedSince: "2030-01-01T00:02:16.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 18]"]}
