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
      listeners: [{name: web, accepted: true, hostname: wwww.example.com, reason: Accepted, zone: example.com}]
      problems:
        - 'error: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        hosts: [wwww.example.com]
        rollout:
          name: b67c21e7
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          earlierHosts: [www.example.com]
          edited: [Gateway/shop/web]
          failure: "a: its listener web has lost every route"
          revisions: [d6e3fad9]
          since: "2030-01-01T00:01:02.000Z"
          sources: e2b0d2af
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {Gateway/shop/web: "1be320aa"}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:02Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:02Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:02Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 8] [since 00:00:01Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 8] [since 00:01:02Z]'
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 2: a: its listener web has lost every route [generation 8] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout b67c21e7 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com" [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"wwww.example.com"]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:01 DNS: a entered DNS"
          "05": "00:01:02 Revision: the rollout b67c21e7 failed in stage 1: a: its listener web has lost every route"
          "06": "00:01:02 DNS: a left DNS: it no longer has the host, or an address"
          "07": "00:01:05 DNS: a entered DNS"
        programmed: "0/3"
        rollout:
          name: b67c21e7
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          stage: 1
          stages: 2
          step: Failed
          waiting: {name: f83aa190, message: "a: its listener web has lost every route"}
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
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:02Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 2: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [generation 2] [since 00:01:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 7]"]}}
  wwww.example.com:
    name: shop/wwww.example.com-a3c36cc90b7998ce
    spec: {gateway: shop/web, host: wwww.example.com, ttl: 60, zone: example-com}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3] [since 00:01:01Z]"]
      withdrawn: [{cachedUntil: "2030-01-01T00:02:02.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {holds: null, problems: null}
    placement:
      spec:
        rollout:
          batch: [a]
          failure: null
          outOfDns: [a]
          since: "2030-01-01T00:01:06.000Z"
          started: "2030-01-01T00:01:06.000Z"
          step: LeavingDns
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:06Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 9] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 9] [since 00:01:06Z]"
          - "Available=True Available: clients are served [generation 9]"
          - "RolledOut=False Progressing: the rollout b67c21e7 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 9] [since 00:00:01Z]"
        history:
          "08": "00:01:06 Revision: the rollout b67c21e7 is tried again"
          "09": "00:01:06 DNS: a left DNS for www.example.com: it is to try a new revision"
        rollout:
          step: LeavingDns
          waiting: {name: "63e16196", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:01:06Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b67c21e7 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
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
      conditions: ["Ready=True Published: the provider serves it [generation 8]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:02:06.000Z", cluster: a}]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      problems:
        - 'error: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        rollout:
          batch: null
          failure: "a: its listener web has lost every route"
          outOfDns: null
          since: "2030-01-01T00:02:07.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:02:07Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:02:07Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:02:07Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 15] [since 00:00:01Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 15] [since 00:02:07Z]'
          - "Available=True Available: clients are served [generation 15]"
          - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 2: a: its listener web has lost every route [generation 15] [since 00:00:01Z]"
        history:
          "10": "00:02:06 DNS: a entered DNS"
          "11": "00:02:07 Revision: the rollout b67c21e7 failed in stage 1: a: its listener web has lost every route"
          "12": "00:02:07 DNS: a left DNS: it no longer has the host, or an address"
          "13": "00:02:10 DNS: a entered DNS"
        rollout: {step: Failed, waiting: {name: a7ee8cb9, message: "a: its listener web has lost every route"}}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:02:07Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 2: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [generation 2] [since 00:02:07Z]"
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
      conditions: ["Ready=True Published: the provider serves it [generation 12]"]
      published: [a, b, c]
      withdrawn: null
  wwww.example.com:
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6] [since 00:01:01Z]"]
      withdrawn: [{cachedUntil: "2030-01-01T00:03:07.000Z", cluster: a}]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: null
      probes:
        - "wwww.example.com: connect to 192.0.2.1:80"
        - "wwww.example.com: connect to 192.0.2.2:80"
        - "wwww.example.com: connect to 192.0.2.3:80"
      problems: null
    placement:
      spec: {rollout: {clusters: null, failure: null, since: "2030-01-01T00:02:11.000Z", step: Complete}}
      status:
        clusters:
          - {name: a, dns: Published, revision: d6e3fad9, since: "2030-01-01T00:02:11Z", state: Programmed}
          - {name: b, dns: Published, revision: d6e3fad9, since: "2030-01-01T00:02:11Z", state: Programmed}
          - {name: c, dns: Published, revision: d6e3fad9, since: "2030-01-01T00:02:11Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 17] [since 00:02:11Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 17] [since 00:02:11Z]"
          - "Available=True Available: clients are served [generation 17]"
          - "RolledOut=True RolledOut: no change is on its way [generation 17] [since 00:02:11Z]"
        history:
          "14": "00:02:11 DNS: a, b, c left DNS: it no longer has the host, or an address"
          "15": "00:02:11 Revision: the rollout b67c21e7 is complete"
          "16": "00:02:11 DNS: a, b, c entered DNS"
        programmed: "3/3"
        rollout: {clusters: null, stages: 1, step: Complete, waiting: null}
    deliveries:
      a:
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
                  hostname: wwww.example.com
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
          replacedBy: b67c21e7
          revision: ccfd72ca
        revision: d6e3fad9
      b:
        baseline:
          addresses: ["192.0.2.2"]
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
                  hostname: wwww.example.com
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
          replacedBy: b67c21e7
          revision: ccfd72ca
        revision: d6e3fad9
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
                  hostname: wwww.example.com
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
          replacedBy: b67c21e7
          revision: ccfd72ca
        revision: d6e3fad9
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:02:11Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:02:11Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:02:11Z]"
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:02:11Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: wwww.example.com leads to a, b, c [generation 2] [since 00:02:11Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com: null
  wwww.example.com:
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
      conditions: ["Ready=True Published: the provider serves it [generation 8] [since 00:01:01Z]"]
      published: [a, b, c]
      withdrawn: null
removed: ["the DNSRecord of www.example.com: Edited"]
