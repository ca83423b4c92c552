# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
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
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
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
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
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
  shop/zoo:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      problems:
        - "warning: Gateway/shop/zoo: spec.listeners[0].hostname: gets no DNS record: the Gateway web has www.example.com, and keeps it until it lets go"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/zoo: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: f2b6642d, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
          - "Available=True Available: clients are served [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
        history: {"00": "00:00:01 Placement: added a"}
        programmed: "1/1"
    deliveries:
      a:
        gateway: {name: zoo, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: zoo, annotations: {pilotage.dev/source: shop/zoo}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: f2b6642d
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
        - "Available=True Available: clients are served [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
            - "DNSReady=False HostClaimed: the Gateway web has www.example.com, and keeps it until it lets go [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, listeners: [{name: http, accepted: true, reason: Accepted}], probes: null}
    placement:
      spec:
        hosts: null
        rollout:
          name: "49058f5c"
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[web] was removed"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: [ee5ab2f6]
          settling: {clusters: [a], since: "2030-01-01T00:00:02.000Z"}
          since: "2030-01-01T00:00:02.000Z"
          sources: d528fd7e
          stage: 1
          started: "2030-01-01T00:00:02.000Z"
          step: Trying
        sources: {Gateway/shop/web: "1a7606d9"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 3] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout 49058f5c is in stage 1 of 1: a serves it, and has to for a moment longer [generation 3] [since 00:00:02Z]"
        history:
          "02": '00:00:02 Revision: the rollout 49058f5c began: Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[web] was removed [Gateway/shop/web|spec.listeners[http]||{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"http","port":80,"prot…] [Gateway/shop/web|spec.listeners[web]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"www.example.com",…]'
          "03": "00:00:02 DNS: a left DNS: it no longer has the host, or an address"
        rollout:
          name: "49058f5c"
          cause: "Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[web] was removed"
          clusters: [a]
          stage: 1
          stages: 1
          step: Trying
          waiting: {name: "071ea5dc", message: "a serves it, and has to for a moment longer"}
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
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
          replacedBy: "49058f5c"
          revision: ccfd72ca
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 49058f5c is in stage 1 of 1: a serves it, and has to for a moment longer [generation 2] [since 00:00:02Z]"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:02Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:02Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
  shop/zoo:
    plan: {added: null, probes: ["www.example.com: connect to 192.0.2.1:80"], problems: null}
    placement:
      spec: {hosts: [www.example.com]}
      status:
        clusters: [{name: a, dns: Published, revision: f2b6642d, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:01Z]"
          - "Available=True Available: clients are served [generation 2] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
        history: {"01": "00:00:02 DNS: a entered DNS"}
    status:
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
            - "DNSReady=True Published: www.example.com leads to a [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec: {gateway: shop/zoo}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"]}
