# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {RolloutPolicy/shop/stages: enforced}
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        followed: [RolloutPolicy/shop/stages]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "1f465410", GatewayClass/pilotage: "2c123da5"}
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
              allowedListeners: {namespaces: {from: All}}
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
      attachedListenerSets: 0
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
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - name: blog.blog.team
          accepted: true
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/team/blog
          zone: example.com
      probes:
        - "blog.example.com: connect to 192.0.2.1:80"
        - "blog.example.com: connect to 192.0.2.2:80"
        - "blog.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec: {hosts: [blog.example.com, www.example.com]}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: blog, annotations: {pilotage.dev/source: team/blog}, namespace: team}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  blog.example.com:
    name: shop/blog.example.com-97e5c0c97398053e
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
      host: blog.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 2] [since 00:00:01Z]"]
      published: [a, b, c]
statuses:
  ListenerSet/team/blog:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [since 00:00:01Z]"
      - "Programmed=True Programmed: every cluster of the gateway serves its valid listeners [since 00:00:01Z]"
    listeners:
      - name: blog
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
          - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
          - "DNSReady=True Published: it is published [since 00:00:01Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - name: blog.blog.team
          accepted: true
          hostname: news.example.com
          reason: Accepted
          source: ListenerSet/team/blog
          zone: example.com
      probes:
        - "news.example.com: connect to 192.0.2.1:80"
        - "news.example.com: connect to 192.0.2.2:80"
        - "news.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec: {hosts: [news.example.com, www.example.com]}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: blog, annotations: {pilotage.dev/source: team/blog}, namespace: team}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: news.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:02Z]"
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
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  blog.example.com: null
  news.example.com:
    name: shop/news.example.com-9e4e0478e92faaee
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
      host: news.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 2] [since 00:00:02Z]"]
      published: [a, b, c]
removed: ["the DNSRecord of blog.example.com: Edited"]
statuses:
  ListenerSet/team/blog:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [generation 2] [since 00:00:01Z]"
      - "Programmed=True Programmed: every cluster of the gateway serves its valid listeners [generation 2] [since 00:00:02Z]"
    listeners:
      - name: blog
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
          - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:00:02Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
          - "DNSReady=True Published: it is published [generation 2] [since 00:00:02Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "news.example.com: connect to 192.0.2.1:80"
        - "news.example.com: connect to 192.0.2.2:80"
        - "news.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          passed: 1
          revisions: ["9531ab90"]
          since: "2030-01-01T00:01:06.000Z"
          sources: "3f113fdb"
          stage: 1
          started: "2030-01-01T00:00:03.000Z"
          step: AwaitingApproval
        sources: {Gateway/shop/web: d01cd59e}
      status:
        clusters:
          - {name: a, dns: Published, revision: "9531ab90", since: "2030-01-01T00:01:03Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 9] [since 00:00:03Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 9]"
          - "Available=True Available: clients are served [generation 9]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 9] [since 00:00:03Z]"
        history:
          "02": "00:00:03 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:03 DNS: a left DNS for news.example.com, www.example.com: it is to try a new revision"
          "04": "00:01:06 DNS: a entered DNS"
        programmed: "1/3"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: AwaitingApproval
          waiting: {name: "14d18cc3", message: "stage 1 has passed, and the next needs an approval"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [news.example.com, www.example.com]
          listeners:
            - {name: web, hostname: www.example.com, routes: 1}
            - {name: blog.blog.team, hostname: news.example.com, routes: 1}
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 81
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: blog, annotations: {pilotage.dev/source: team/blog}, namespace: team}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: news.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                allowedListeners: {namespaces: {from: All}}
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
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: blog, annotations: {pilotage.dev/source: team/blog}, namespace: team}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: news.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: ccfd72ca
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 2] [since 00:00:03Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 2] [since 00:00:03Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 2] [since 00:00:03Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  news.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:06.000Z"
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 6] [since 00:00:02Z]"]}
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:01:06.000Z"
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 8]"]}
statuses:
  ListenerSet/team/blog:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [generation 2] [since 00:00:01Z]"
      - "Programmed=False Pending: not yet served by every cluster: blog [generation 2] [since 00:00:03Z]"
    listeners:
      - name: blog
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
          - "Programmed=False Pending: served by 1 of 3 clusters [generation 2] [since 00:00:03Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
          - "DNSReady=True Published: it is published [generation 2] [since 00:00:02Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec: {hosts: [www.example.com], rollout: {sources: ef86d697}, sources: {Gateway/shop/web: "123ccb53"}}
      status:
        clusters:
          - {name: a, dns: Published, revision: "9531ab90", since: "2030-01-01T00:01:07Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 10] [since 00:00:03Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 10]"
          - "Available=True Available: clients are served [generation 10]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 10] [since 00:00:03Z]"
    deliveries:
      a:
        gateway: {generation: 3}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: Same}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 81
                  protocol: HTTP
      b:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
    status:
      attachedListenerSets: 0
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 3] [since 00:00:03Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=False NotHeld: no failure holds a last good result [generation 3]"
        - "Available=True Available: clients are served [generation 3]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 3] [since 00:00:03Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 3] [since 00:00:03Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 3]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  news.example.com:
    spec: {endpoints: null}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 7] [since 00:00:02Z]"]
      published: null
      withdrawn:
        - {cachedUntil: "2030-01-01T00:02:07.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:02:07.000Z", cluster: b}
        - {cachedUntil: "2030-01-01T00:02:07.000Z", cluster: c}
statuses:
  ListenerSet/team/blog:
    conditions:
      - "Accepted=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner [generation 2] [since 00:01:07Z]"
      - "Programmed=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner [generation 2] [since 00:00:03Z]"
    listeners: null
