# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - name: web
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: old}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      probes:
        - "www.example.com: connect to 192.0.2.1:443"
        - "www.example.com: connect to 192.0.2.2:443"
        - "www.example.com: connect to 192.0.2.3:443"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        keys: [{hostname: www.example.com, listener: web, notAfter: "2035-01-01T00:00:00Z", secret: shop/old}]
        secrets: [shop/old]
        sources: {Gateway/shop/web: "169e9dd8", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: e9273dac, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: e9273dac, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: e9273dac, since: "2030-01-01T00:00:00Z", state: Programmed}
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
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: old, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: old, annotations: {pilotage.dev/source: shop/old}, namespace: shop}
            type: kubernetes.io/tls
        revision: e9273dac
        secretCopies: {shop/old: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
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
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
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
        - name: web
          accepted: true
          certificate: {dnsNames: [www.example.com, new.example.com], secret: new}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
    placement:
      spec:
        keys:
          - {hostname: www.example.com, listener: web, notAfter: "2035-01-01T00:00:00Z", secret: shop/new}
          - {hostname: www.example.com, listener: web, notAfter: "2035-01-01T00:00:00Z", secret: shop/old}
        rollout:
          name: "609f4d34"
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: ["880815d2"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "6bb88fd5"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {Gateway/shop/web: c922ea1a}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: e9273dac, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: e9273dac, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: e9273dac, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout 609f4d34 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 609f4d34 began: Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed [Gateway/shop/web|spec.listeners[web].tls.certificateRefs[new]||{"group":"","kind":"Secret","name":"new"}] [Gateway/shop/web|spec.listeners[web].tls.certificateRefs[old]|{"group":"","kind":"Secret","name":"old"}]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/3"
        rollout:
          name: "609f4d34"
          cause: "Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed"
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "6aa36d61", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout 609f4d34 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.5
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      problems:
        - "error: Gateway/shop/web: the rollout 609f4d34 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          batch: null
          failure: "a: its listener web has lost every route"
          outOfDns: null
          since: "2030-01-01T00:01:06.000Z"
          step: Failed
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: e9273dac, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: e9273dac, since: "2030-01-01T00:01:06Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: e9273dac, since: "2030-01-01T00:01:06Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 10] [since 00:00:01Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout 609f4d34 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed. Mend that, or run `pilotage rollout promote` to try again [generation 10] [since 00:01:06Z]"
          - "Available=True Available: clients are served [generation 10]"
          - "RolledOut=False RolloutFailed: the rollout 609f4d34 has failed in stage 1 of 2: a: its listener web has lost every route [generation 10] [since 00:00:01Z]"
        history:
          "04": "00:01:06 Revision: the rollout 609f4d34 failed in stage 1: a: its listener web has lost every route"
          "05": "00:01:09 DNS: a entered DNS"
        rollout: {step: Failed, waiting: {name: d016dba4, message: "a: its listener web has lost every route"}}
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
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: old, group: ""}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: old, annotations: {pilotage.dev/source: shop/old}, namespace: shop}
            type: kubernetes.io/tls
        revision: e9273dac
        secretCopies: {shop/old: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout 609f4d34 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].tls.certificateRefs[new] was added and spec.listeners[web].tls.certificateRefs[old] was removed. Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:06Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout 609f4d34 has failed in stage 1 of 2: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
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
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.333333
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [a, b, c]
      withdrawn: null
