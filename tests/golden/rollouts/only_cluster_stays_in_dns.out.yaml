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
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 1.0
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a]}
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
  shop/web:
    plan:
      added: null
      listeners: [{name: web, accepted: true, hostname: wwww.example.com, reason: Accepted, zone: example.com}]
      probes: ["wwww.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        hosts: [wwww.example.com]
        rollout:
          name: b67c21e7
          batch: [a]
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          earlierHosts: [www.example.com]
          edited: [Gateway/shop/web]
          failing: {clusters: [a], since: "2030-01-01T00:00:01.000Z"}
          outOfDns: [a]
          revisions: [d6e3fad9]
          since: "2030-01-01T00:00:01.000Z"
          sources: e2b0d2af
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Trying
        sources: {Gateway/shop/web: "1be320aa"}
      status:
        clusters: [{name: a, dns: Irreplaceable, revision: d6e3fad9, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Progressing: the rollout b67c21e7 is in stage 1 of 1: a: its listener web has lost every route [generation 4] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout b67c21e7 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com" [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"wwww.example.com"]'
          "03": "00:00:01 DNS: a left DNS: it no longer has the host, or an address"
          "04": "00:00:01 DNS: a entered DNS"
        rollout:
          name: b67c21e7
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          stage: 1
          stages: 1
          step: Trying
          waiting: {name: e21baf6b, message: "a: its listener web has lost every route"}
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
        - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b67c21e7 is in stage 1 of 1: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: wwww.example.com leads to a [generation 2] [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec: {endpoints: null}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: null
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
  wwww.example.com:
    name: shop/wwww.example.com-a3c36cc90b7998ce
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          irreplaceable: true
          probe: {port: 80}
          share: 1.0
          weight: 100
      gateway: shop/web
      host: wwww.example.com
      ttl: 60
      zone: example-com
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 2] [since 00:00:01Z]"]
      published: [a]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      probes: ["www.example.com: connect to 192.0.2.1:80"]
      problems:
        - 'error: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        rollout:
          batch: null
          failing: null
          failure: "a: its listener web has lost every route"
          settling: {clusters: [a], since: "2030-01-01T00:00:03.000Z"}
          since: "2030-01-01T00:00:03.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Irreplaceable, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; an earlier revision by a [generation 6] [since 00:00:03Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 6] [since 00:00:03Z]'
          - "Available=True Available: clients are served [generation 6]"
          - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 1: a: its listener web has lost every route [generation 6] [since 00:00:01Z]"
        history:
          "05": "00:00:03 Revision: the rollout b67c21e7 failed in stage 1: a: its listener web has lost every route"
          "06": "00:00:03 DNS: a left DNS: it no longer has the host, or an address"
          "07": "00:00:03 DNS: a entered DNS"
        programmed: "0/1"
        rollout: {step: Failed, waiting: {name: f83aa190}}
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
        - "Programmed=False Pending: served by 0 of 1 cluster; an earlier revision by a [generation 2] [since 00:00:03Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout b67c21e7 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:00:03Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout b67c21e7 has failed in stage 1 of 1: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:03Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [generation 2] [since 00:00:03Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          irreplaceable: true
          probe: {port: 80}
          share: 1.0
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [a]
      withdrawn: null
  wwww.example.com:
    spec: {endpoints: null}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3] [since 00:00:01Z]"]
      published: null
      withdrawn: [{cachedUntil: "2030-01-01T00:01:03.000Z", cluster: a}]
