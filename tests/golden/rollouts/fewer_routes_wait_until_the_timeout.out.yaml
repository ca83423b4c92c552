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
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "34e889cf"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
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
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ba01723f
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
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    status:
      listeners:
        - name: web
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: "6b31b0b1"
          batch: [a]
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          clusters: [a]
          edited: [GatewayClass/pilotage]
          outOfDns: [a]
          revisions: ["2c022f13"]
          since: "2030-01-01T00:01:02.000Z"
          sources: ecd54efd
          stage: 1
          started: "2030-01-01T00:00:02.000Z"
          step: Trying
        sources: {GatewayClass/pilotage: "5ebb2686"}
      status:
        clusters:
          - {name: a, dns: Rollout, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:02Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:02Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 3] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a: its listener web has 1 of the 2 routes that it had [generation 3] [since 00:00:02Z]"
        history:
          "02": '00:00:02 Revision: the rollout 6b31b0b1 began: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second" [GatewayClass/pilotage] [Gateway/shop/web|metadata.namespace|"first"|"second"]'
          "03": "00:00:02 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "1/3"
        rollout:
          name: "6b31b0b1"
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          clusters: [a]
          stage: 1
          stages: 2
          step: Trying
          waiting: {name: "8e26e2b8", message: "a: its listener web has 1 of the 2 routes that it had"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 2}]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: second}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 1
          lacks: [Gateway/second/web]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: web
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "6b31b0b1"
          revision: ba01723f
        revision: "2c022f13"
      b:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ba01723f
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a: its listener web has 1 of the 2 routes that it had [since 00:00:02Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:02Z]"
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
      withdrawn: [{cachedUntil: "2030-01-01T00:01:02.000Z", cluster: a}]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      problems:
        - 'error: Gateway/shop/web: the rollout 6b31b0b1 failed on a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had. Its cause: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        rollout:
          batch: null
          failure: "a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had"
          outOfDns: null
          since: "2030-01-01T00:11:03.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:11:03Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:11:03Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:11:03Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 7] [since 00:11:03Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 6b31b0b1 failed on a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had. Its cause: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second". Mend that, or run `pilotage rollout promote` to try again [generation 7] [since 00:11:03Z]'
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=False RolloutFailed: the rollout 6b31b0b1 has failed in stage 1 of 2: a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had [generation 7] [since 00:00:02Z]"
        history:
          "04": "00:11:03 Revision: the rollout 6b31b0b1 failed in stage 1: a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had"
          "05": "00:11:06 DNS: a entered DNS"
        programmed: "3/3"
        rollout:
          step: Failed
          waiting:
            name: f6a50374
            message: "a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        previous: null
        revision: ba01723f
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:11:03Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 6b31b0b1 failed on a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had. Its cause: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second". Mend that, or run `pilotage rollout promote` to try again [since 00:11:03Z]'
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 6b31b0b1 has failed in stage 1 of 2: a, which was not proven within 10m: its listener web has 1 of the 2 routes that it had [since 00:00:02Z]"
      listeners:
        - name: web
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:11:03Z]"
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
