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
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - name: blog.blog.shop
          accepted: true
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/shop/blog
          zone: example.com
      probes:
        - "blog.example.com: connect to 192.0.2.1:80"
        - "blog.example.com: connect to 192.0.2.2:80"
        - "blog.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        hosts: [blog.example.com, www.example.com]
        rollout:
          name: "573a7d70"
          cause: "its ListenerSets changed, so ListenerSet shop/blog was added"
          edited: ["ListenerSet/shop/*"]
          passed: 3
          position: 3
          revisions: [a9bd7180]
          since: "2030-01-01T00:00:01.000Z"
          sources: ee353db9
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {"ListenerSet/shop/*": "3fce7047"}
      status:
        clusters:
          - {name: a, dns: Published, revision: a9bd7180, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, dns: Published, revision: a9bd7180, since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: c, dns: Published, revision: a9bd7180, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout 573a7d70 began: its ListenerSets changed, so ListenerSet shop/blog was added [ListenerSet/shop/blog|||{…}]"
          "03": "00:00:01 Revision: the rollout 573a7d70 is complete"
          "04": "00:00:04 DNS: b, c entered DNS"
        rollout:
          name: "573a7d70"
          cause: "its ListenerSets changed, so ListenerSet shop/blog was added"
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
            metadata: {name: blog, annotations: {pilotage.dev/source: shop/blog}, namespace: shop}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          lacks: [ListenerSet/shop/blog]
          objects: []
          replacedBy: "573a7d70"
          revision: ccfd72ca
        revision: a9bd7180
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
            metadata: {name: blog, annotations: {pilotage.dev/source: shop/blog}, namespace: shop}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          lacks: [ListenerSet/shop/blog]
          objects: []
          replacedBy: "573a7d70"
          revision: ccfd72ca
        revision: a9bd7180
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
            metadata: {name: blog, annotations: {pilotage.dev/source: shop/blog}, namespace: shop}
            spec:
              listeners:
                - name: blog
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          lacks: [ListenerSet/shop/blog]
          objects: []
          replacedBy: "573a7d70"
          revision: ccfd72ca
        revision: a9bd7180
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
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
      conditions: ["Ready=True Published: the provider serves it [generation 5] [since 00:00:01Z]"]
      published: [a, b, c]
statuses:
  ListenerSet/shop/blog:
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
          - "DNSReady=True Published: blog.example.com leads to a, b, c [since 00:00:01Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - name: blog.blog.shop
          accepted: true
          hostname: typo.example.com
          reason: Accepted
          source: ListenerSet/shop/blog
          zone: example.com
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
        - "blog.example.com: connect to 192.0.2.1:80"
        - "blog.example.com: connect to 192.0.2.2:80"
        - "blog.example.com: connect to 192.0.2.3:80"
      problems:
        - 'error: Gateway/shop/web: the rollout 63a383d5 failed on a: its listener blog.blog.shop has lost every route. Its cause: its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        hosts: [typo.example.com, www.example.com]
        rollout:
          name: "63a383d5"
          cause: 'its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com"'
          clusters: [a]
          earlierHosts: [blog.example.com]
          failure: "a: its listener blog.blog.shop has lost every route"
          passed: null
          position: null
          revisions: ["431db35d"]
          since: "2030-01-01T00:01:06.000Z"
          sources: f656fbd5
          stage: 1
          started: "2030-01-01T00:00:05.000Z"
          step: Failed
        sources: {"ListenerSet/shop/*": caefbdd7}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: a9bd7180, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: a9bd7180, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: a9bd7180, since: "2030-01-01T00:01:06Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 11] [since 00:01:06Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 63a383d5 failed on a: its listener blog.blog.shop has lost every route. Its cause: its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 11] [since 00:01:06Z]'
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=False RolloutFailed: the rollout 63a383d5 has failed in stage 1 of 2: a: its listener blog.blog.shop has lost every route [generation 11] [since 00:00:05Z]"
        history:
          "05": '00:00:05 Revision: the rollout 63a383d5 began: its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com" [ListenerSet/shop/blog|spec.listeners[blog].hostname|"blog.example.com"|"typo.example.com"]'
          "06": "00:00:05 DNS: a left DNS for blog.example.com, www.example.com: it is to try a new revision"
          "07": "00:01:05 DNS: a entered DNS"
          "08": "00:01:06 Revision: the rollout 63a383d5 failed in stage 1: a: its listener blog.blog.shop has lost every route"
          "09": "00:01:06 DNS: a left DNS for blog.example.com, www.example.com: it is to try a new revision"
          "10": "00:01:09 DNS: a entered DNS"
        rollout:
          name: "63a383d5"
          cause: 'its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com"'
          clusters: [a]
          stage: 1
          step: Failed
          waiting: {name: "709ea93a", message: "a: its listener blog.blog.shop has lost every route"}
    deliveries:
      a:
        baseline:
          healthyHosts: [blog.example.com, www.example.com]
          listeners:
            - {name: web, hostname: www.example.com, routes: 1}
            - {name: blog.blog.shop, hostname: blog.example.com, routes: 1}
        previous: null
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:06Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 63a383d5 failed on a: its listener blog.blog.shop has lost every route. Its cause: its ListenerSets changed, so spec.listeners[blog].hostname of ListenerSet shop/blog went from "blog.example.com" to "typo.example.com". Mend that, or run `pilotage rollout promote` to try again [since 00:01:06Z]'
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 63a383d5 has failed in stage 1 of 2: a: its listener blog.blog.shop has lost every route [since 00:00:05Z]"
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
  blog.example.com:
    status: {conditions: ["Ready=True Published: the provider serves it [generation 10] [since 00:00:01Z]"]}
  typo.example.com:
    name: shop/typo.example.com-5d8841f9b6aeb372
    spec: {gateway: shop/web, host: typo.example.com, ttl: 60, zone: example-com}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3] [since 00:01:05Z]"]
      withdrawn: [{cachedUntil: "2030-01-01T00:02:06.000Z", cluster: a}]
  www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 4]"]}}
statuses:
  ListenerSet/shop/blog:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [generation 2] [since 00:00:01Z]"
      - "Programmed=True Programmed: every cluster of the gateway serves its valid listeners [generation 2] [since 00:01:06Z]"
    listeners:
      - name: blog
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
          - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:01:06Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
          - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [generation 2] [since 00:01:06Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
