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
      listeners: [{name: web, accepted: true, hostname: new.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "new.example.com: connect to 192.0.2.1:80"
        - "new.example.com: connect to 192.0.2.2:80"
        - "new.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        hosts: [new.example.com]
        rollout:
          name: "1e7643b4"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com"'
          earlierHosts: [www.example.com]
          edited: [Gateway/shop/web]
          passed: 3
          position: 3
          revisions: ["180dcf83"]
          settling: {clusters: [b, c], since: "2030-01-01T00:01:04.000Z"}
          since: "2030-01-01T00:01:07.000Z"
          sources: beb2cb49
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: d2d15377}
      status:
        clusters:
          - {name: a, dns: Published, revision: "180dcf83", since: "2030-01-01T00:01:01Z", state: Programmed}
          - {name: b, dns: Published, revision: "180dcf83", since: "2030-01-01T00:01:04Z", state: Programmed}
          - {name: c, dns: Published, revision: "180dcf83", since: "2030-01-01T00:01:04Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 8] [since 00:01:04Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 8]"
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=True RolledOut: no change is on its way [generation 8] [since 00:01:07Z]"
        history:
          "02": '00:00:01 Revision: the rollout 1e7643b4 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com" [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"new.example.com"]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:01 DNS: a entered DNS"
          "05": "00:01:04 DNS: b, c left DNS: it no longer has the host, or an address"
          "06": "00:01:07 Revision: the rollout 1e7643b4 is complete"
          "07": "00:01:07 DNS: b, c entered DNS"
        rollout:
          name: "1e7643b4"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com"'
          stage: 2
          stages: 2
          step: Complete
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
                  hostname: new.example.com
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
          replacedBy: "1e7643b4"
          revision: ccfd72ca
        revision: "180dcf83"
      b:
        baseline:
          addresses: ["192.0.2.2"]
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
                  hostname: new.example.com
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
          replacedBy: "1e7643b4"
          revision: ccfd72ca
        revision: "180dcf83"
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
                  hostname: new.example.com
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
          replacedBy: "1e7643b4"
          revision: ccfd72ca
        revision: "180dcf83"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:01:04Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:01:07Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:01:04Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: new.example.com leads to a, b, c [generation 2] [since 00:01:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  new.example.com:
    name: shop/new.example.com-082d12833193d84a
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
      host: new.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6] [since 00:01:01Z]"]
      published: [a, b, c]
  www.example.com: null
removed: ["the DNSRecord of www.example.com: Edited"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutUndone]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
      problems:
        - "error: Gateway/shop/web: metadata.annotations[pilotage.dev/undo]: the rollout 1e7643b4 is undone; edit what it brought, or remove this annotation"
    placement:
      spec:
        rollout:
          settling: null
          since: "2030-01-01T00:01:11.000Z"
          stage: 1
          started: "2030-01-01T00:01:08.000Z"
          undo: true
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 13] [since 00:01:08Z]"
          - "Held=True RolloutUndone: Gateway/shop/web: metadata.annotations[pilotage.dev/undo]: the rollout 1e7643b4 is undone; edit what it brought, or remove this annotation [generation 13] [since 00:01:08Z]"
          - "Available=True Available: clients are served [generation 13]"
          - "RolledOut=False RolloutUndone: the rollout 1e7643b4 is undone [generation 13] [since 00:01:08Z]"
        history:
          "08": "00:01:08 Revision: the rollout 1e7643b4 is being undone"
          "09": "00:01:08 DNS: a, b, c left DNS: it no longer has the host, or an address"
          "10": "00:01:08 DNS: a, b, c entered DNS"
          "11": "00:01:11 Revision: the rollout 1e7643b4 is undone"
        programmed: "0/3"
        rollout: {stage: 1, stages: 1, undo: true}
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
      b:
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
      c:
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
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:01:08Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True RolloutUndone: Gateway/shop/web: metadata.annotations[pilotage.dev/undo]: the rollout 1e7643b4 is undone; edit what it brought, or remove this annotation [generation 2] [since 00:01:08Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutUndone: the rollout 1e7643b4 is undone [generation 2] [since 00:01:08Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:01:08Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [generation 2] [since 00:01:08Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  new.example.com:
    spec: {endpoints: null}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 7] [since 00:01:01Z]"]
      published: null
      withdrawn:
        - {cachedUntil: "2030-01-01T00:02:08.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:02:08.000Z", cluster: b}
        - {cachedUntil: "2030-01-01T00:02:08.000Z", cluster: c}
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:11.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:11.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:11.000Z"
          share: 0.333333
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4] [since 00:01:08Z]"]
      published: [a, b, c]
---
# What step 4 changes. Null stands for a field that is gone.
{}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: null
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:81"
        - "www.example.com: connect to 192.0.2.3:81"
      problems: null
    placement:
      spec:
        hosts: [www.example.com]
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          earlierHosts: [new.example.com]
          revisions: ["9531ab90"]
          since: "2030-01-01T00:02:19.000Z"
          sources: "0678a103"
          stage: 2
          started: "2030-01-01T00:01:13.000Z"
          undo: null
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "9531ab90", since: "2030-01-01T00:02:13Z", state: Programmed}
          - {name: b, dns: Published, revision: "9531ab90", since: "2030-01-01T00:02:16Z", state: Programmed}
          - {name: c, dns: Published, revision: "9531ab90", since: "2030-01-01T00:02:16Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 23] [since 00:02:16Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 23] [since 00:01:13Z]"
          - "Available=True Available: clients are served [generation 23]"
          - "RolledOut=True RolledOut: no change is on its way [generation 23] [since 00:02:19Z]"
        history:
          "12": "00:01:13 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "13": "00:01:13 DNS: a left DNS for www.example.com: it is to try a new revision"
          "14": "00:02:16 DNS: a entered DNS"
          "15": "00:02:19 Revision: the rollout b2d3f027 is complete"
        programmed: "3/3"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          stage: 2
          stages: 2
          undo: null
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
      c:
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
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:02:16Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=False NotHeld: no failure holds a last good result [generation 3] [since 00:01:13Z]"
        - "Available=True Available: clients are served [generation 3]"
        - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:02:19Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 3] [since 00:02:16Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 3] [since 00:01:13Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  new.example.com: null
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:02:16.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:02:19.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          probedSince: "2030-01-01T00:02:19.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 14] [since 00:01:08Z]"]}
removed: ["the DNSRecord of new.example.com: Edited"]
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners: [{name: web, accepted: true, hostname: new.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "new.example.com: connect to 192.0.2.1:80"
        - "new.example.com: connect to 192.0.2.2:80"
        - "new.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        hosts: [new.example.com]
        rollout:
          name: "71a28c45"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com" and spec.listeners[web].port went from 81 to 80'
          earlierHosts: [www.example.com]
          revisions: ["180dcf83"]
          settling: {clusters: [b, c], since: "2030-01-01T00:03:23.000Z"}
          since: "2030-01-01T00:03:26.000Z"
          sources: beb2cb49
          started: "2030-01-01T00:02:20.000Z"
        sources: {Gateway/shop/web: d2d15377}
      status:
        clusters:
          - {name: a, dns: Published, revision: "180dcf83", since: "2030-01-01T00:03:20Z", state: Programmed}
          - {name: b, dns: Published, revision: "180dcf83", since: "2030-01-01T00:03:23Z", state: Programmed}
          - {name: c, dns: Published, revision: "180dcf83", since: "2030-01-01T00:03:23Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 30] [since 00:03:23Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 30] [since 00:01:13Z]"
          - "Available=True Available: clients are served [generation 30]"
          - "RolledOut=True RolledOut: no change is on its way [generation 30] [since 00:03:26Z]"
        history:
          "00": '00:00:01 Revision: the rollout 1e7643b4 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com" [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"new.example.com"]'
          "01": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "02": "00:01:01 DNS: a entered DNS"
          "03": "00:01:04 DNS: b, c left DNS: it no longer has the host, or an address"
          "04": "00:01:07 Revision: the rollout 1e7643b4 is complete"
          "05": "00:01:07 DNS: b, c entered DNS"
          "06": "00:01:08 Revision: the rollout 1e7643b4 is being undone"
          "07": "00:01:08 DNS: a, b, c left DNS: it no longer has the host, or an address"
          "08": "00:01:08 DNS: a, b, c entered DNS"
          "09": "00:01:11 Revision: the rollout 1e7643b4 is undone"
          "10": "00:01:13 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "11": "00:01:13 DNS: a left DNS for www.example.com: it is to try a new revision"
          "12": "00:02:16 DNS: a entered DNS"
          "13": "00:02:19 Revision: the rollout b2d3f027 is complete"
          "14": '00:02:20 Revision: the rollout 71a28c45 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com" and spec.listeners[web].port went from 81 to 80 [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"new.example.com"] [Gateway/shop/web|spec.listeners[web].port|81|80]'
          "15": "00:02:20 DNS: a left DNS for www.example.com: it is to try a new revision"
          "16": "00:03:20 DNS: a entered DNS"
          "17": "00:03:23 DNS: b, c left DNS: it no longer has the host, or an address"
          "18": "00:03:26 Revision: the rollout 71a28c45 is complete"
          "19": "00:03:26 DNS: b, c entered DNS"
        rollout:
          name: "71a28c45"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "new.example.com" and spec.listeners[web].port went from 81 to 80'
    deliveries:
      a:
        gateway: {generation: 4}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 3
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
          replacedBy: "71a28c45"
          revision: "9531ab90"
        revision: "180dcf83"
      b:
        gateway: {generation: 4}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 3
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
          replacedBy: "71a28c45"
          revision: "9531ab90"
        revision: "180dcf83"
      c:
        gateway: {generation: 4}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 3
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
          replacedBy: "71a28c45"
          revision: "9531ab90"
        revision: "180dcf83"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 4]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 4] [since 00:03:23Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 4]"
        - "Held=False NotHeld: no failure holds a last good result [generation 4] [since 00:01:13Z]"
        - "Available=True Available: clients are served [generation 4]"
        - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:03:26Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 4]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 4]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 4] [since 00:03:23Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 4]"
            - "DNSReady=True Published: new.example.com leads to a, b, c [generation 4] [since 00:03:20Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  new.example.com:
    name: shop/new.example.com-082d12833193d84a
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
      host: new.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6] [since 00:03:20Z]"]
      published: [a, b, c]
  www.example.com: null
removed: ["the DNSRecord of www.example.com: Edited"]
