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
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": "350cd4c7"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        revision: "0115bd1d"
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
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 3 of 3 clusters"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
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
          name: "35f45205"
          batch: [a]
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…'
          clusters: [a]
          edited: ["HTTPRoute/shop/*"]
          outOfDns: [a]
          revisions: [dad71886]
          since: "2030-01-01T00:00:01.000Z"
          sources: "44e97e2e"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {"HTTPRoute/shop/*": "850cebdc"}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: "0115bd1d", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout 35f45205 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 35f45205 began: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh… [HTTPRoute/shop/api|spec.rules|[{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"…|[{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/3"
        rollout:
          name: "35f45205"
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…'
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "0f1ae435", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 35f45205 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c"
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
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [generation 2]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [generation 2]"
          - "Programmed=False Pending: served by 0 of 3 clusters; in a, b, c: the gateway's rollout has yet to reach it [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      problems:
        - 'error: Gateway/shop/web: the rollout 35f45205 failed on a: it does not serve HTTPRoute/shop/api: no such filter. Its cause: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…. Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        rollout:
          batch: null
          failure: "a: it does not serve HTTPRoute/shop/api: no such filter"
          outOfDns: null
          since: "2030-01-01T00:01:06.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:01:06Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:01:06Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:01:06Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 8] [since 00:01:06Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 35f45205 failed on a: it does not serve HTTPRoute/shop/api: no such filter. Its cause: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…. Mend that, or run `pilotage rollout promote` to try again [generation 8] [since 00:01:06Z]'
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=False RolloutFailed: the rollout 35f45205 has failed in stage 1 of 2: a: it does not serve HTTPRoute/shop/api: no such filter [generation 8] [since 00:00:01Z]"
        history:
          "04": "00:01:06 Revision: the rollout 35f45205 failed in stage 1: a: it does not serve HTTPRoute/shop/api: no such filter"
          "05": "00:01:09 DNS: a entered DNS"
        programmed: "3/3"
        rollout:
          step: Failed
          waiting: {name: cbffaeb6, message: "a: it does not serve HTTPRoute/shop/api: no such filter"}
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        revision: "0115bd1d"
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:06Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 35f45205 failed on a: it does not serve HTTPRoute/shop/api: no such filter. Its cause: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"wrong","port":80,"weigh…. Mend that, or run `pilotage rollout promote` to try again [since 00:01:06Z]'
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 35f45205 has failed in stage 1 of 2: a: it does not serve HTTPRoute/shop/api: no such filter [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:06Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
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
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [a, b, c]
      withdrawn: null
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [generation 2]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [generation 2]"
          - "Programmed=False Held: served by 0 of 3 clusters; in a, b, c: the gateway's rollout has failed or was undone [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {holds: null, problems: null}
    placement:
      spec:
        rollout:
          name: "3887fc96"
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"right","port":80,"weigh…'
          clusters: null
          failure: null
          passed: 3
          position: 3
          revisions: [fc61baf7]
          since: "2030-01-01T00:02:16.000Z"
          sources: a22945d9
          stage: 2
          started: "2030-01-01T00:01:10.000Z"
          step: Complete
        sources: {"HTTPRoute/shop/*": "6a7b18b9"}
      status:
        clusters:
          - {name: a, dns: Published, revision: fc61baf7, since: "2030-01-01T00:02:10Z", state: Programmed}
          - {name: b, dns: Published, revision: fc61baf7, since: "2030-01-01T00:02:13Z", state: Programmed}
          - {name: c, dns: Published, revision: fc61baf7, since: "2030-01-01T00:02:13Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 18] [since 00:02:13Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 18] [since 00:01:10Z]"
          - "Available=True Available: clients are served [generation 18]"
          - "RolledOut=True RolledOut: no change is on its way [generation 18] [since 00:02:16Z]"
        history:
          "06": '00:01:10 Revision: the rollout 3887fc96 began: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"right","port":80,"weigh… [HTTPRoute/shop/api|spec.rules|[{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"…|[{"backendRefs":[{"group":"","kind":"Service","name":"right","port":80,"weigh…]'
          "07": "00:01:10 DNS: a left DNS for www.example.com: it is to try a new revision"
          "08": "00:02:13 DNS: a entered DNS"
          "09": "00:02:16 Revision: the rollout 3887fc96 is complete"
        rollout:
          name: "3887fc96"
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"right","port":80,"weigh…'
          clusters: null
          stage: 2
          step: Complete
          waiting: null
    deliveries:
      a:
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: right, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "3887fc96"
          revision: "0115bd1d"
        revision: fc61baf7
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: right, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "3887fc96"
          revision: "0115bd1d"
        revision: fc61baf7
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: right, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "3887fc96"
          revision: "0115bd1d"
        revision: fc61baf7
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:02:13Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 00:01:10Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:02:16Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:02:13Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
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
          probedSince: "2030-01-01T00:02:13.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:16.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:16.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 10]"]}
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [generation 3]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [generation 3]"
          - "Programmed=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:02:13Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
