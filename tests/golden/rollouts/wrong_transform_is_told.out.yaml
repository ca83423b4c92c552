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
      policies: {TransformPolicy/pilotage-system/label: "held: RolloutFailed"}
      problems:
        - 'error: Gateway/shop/web: the rollout 2317ee8c failed on a: its listener web has lost every route. Its cause: TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        rollout:
          name: "2317ee8c"
          cause: 'TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin"'
          clusters: [a]
          edited: [TransformPolicy/pilotage-system/label]
          failure: "a: its listener web has lost every route"
          revisions: [d6559bc7]
          since: "2030-01-01T00:00:02.000Z"
          sources: "603af468"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {TransformPolicy/pilotage-system/label: a6d9be92}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 5] [since 00:00:02Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 2317ee8c failed on a: its listener web has lost every route. Its cause: TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin". Mend that, or run `pilotage rollout promote` to try again [generation 5] [since 00:00:02Z]'
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=False RolloutFailed: the rollout 2317ee8c has failed in stage 1 of 2: a: its listener web has lost every route [generation 5] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 2317ee8c began: TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin" [TransformPolicy/pilotage-system/label] [Gateway/shop/web|metadata.labels.by||"admin"]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it lacks routes"
          "04": "00:00:02 Revision: the rollout 2317ee8c failed in stage 1: a: its listener web has lost every route"
          "05": "00:00:05 DNS: a entered DNS"
        rollout:
          name: "2317ee8c"
          cause: 'TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin"'
          clusters: [a]
          stage: 1
          stages: 2
          step: Failed
          waiting: {name: f85b52df, message: "a: its listener web has lost every route"}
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
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 2317ee8c failed on a: its listener web has lost every route. Its cause: TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin". Mend that, or run `pilotage rollout promote` to try again [since 00:00:02Z]'
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 2317ee8c has failed in stage 1 of 2: a: its listener web has lost every route [since 00:00:01Z]"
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
records: {www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 5]"]}}}
statuses:
  TransformPolicy/pilotage-system/label:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - 'Enforced=False Held: Gateway/shop/web: the rollout 2317ee8c failed on a: its listener web has lost every route. Its cause: TransformPolicy pilotage-system/label began to apply, so metadata.labels.by was set to "admin". Mend that, or run `pilotage rollout promote` to try again [since 00:00:02Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
