# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {TransformPolicy/shop/extra: enforced}
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources:
          Gateway/shop/web: "9c60bbb3"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/extra: "7365ebb5"
      status:
        clusters:
          - {name: a, dns: Published, revision: "53a01f87", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: "53a01f87", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: "53a01f87", since: "2030-01-01T00:00:00Z", state: Programmed}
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
                - {name: extra, allowedRoutes: {namespaces: {from: Same}}, port: 8080, protocol: HTTP}
        revision: "53a01f87"
        transformedBy: [shop/extra]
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
  TransformPolicy/shop/extra:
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
      holds: [RolloutFailed]
      policies: null
      problems:
        - "error: Gateway/shop/web: the rollout 7389b16a failed on a: its listener extra is gone, with 1 route. Its cause: TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          name: "7389b16a"
          cause: "TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed"
          clusters: [a]
          edited: [TransformPolicy/shop/extra]
          failure: "a: its listener extra is gone, with 1 route"
          revisions: [ccfd72ca]
          since: "2030-01-01T00:01:06.000Z"
          sources: f0b9f504
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {TransformPolicy/shop/extra: null}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: "53a01f87", since: "2030-01-01T00:01:06Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: "53a01f87", since: "2030-01-01T00:01:06Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: "53a01f87", since: "2030-01-01T00:01:06Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 8] [since 00:01:06Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout 7389b16a failed on a: its listener extra is gone, with 1 route. Its cause: TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed. Mend that, or run `pilotage rollout promote` to try again [generation 8] [since 00:01:06Z]"
          - "Available=True Available: clients are served [generation 8]"
          - "RolledOut=False RolloutFailed: the rollout 7389b16a has failed in stage 1 of 2: a: its listener extra is gone, with 1 route [generation 8] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 7389b16a began: TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed [TransformPolicy/shop/extra] [Gateway/shop/web|spec.listeners[extra]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"extra","port":8080,"p…]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:06 Revision: the rollout 7389b16a failed in stage 1: a: its listener extra is gone, with 1 route"
          "05": "00:01:09 DNS: a entered DNS"
        rollout:
          name: "7389b16a"
          cause: "TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed"
          clusters: [a]
          stage: 1
          stages: 2
          step: Failed
          waiting: {name: "5b8914e1", message: "a: its listener extra is gone, with 1 route"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}, {name: extra, routes: 1}]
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
                - {name: extra, allowedRoutes: {namespaces: {from: Same}}, port: 8080, protocol: HTTP}
        revision: "53a01f87"
        transformedBy: [shop/extra]
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:06Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout 7389b16a failed on a: its listener extra is gone, with 1 route. Its cause: TransformPolicy shop/extra was deleted or stopped applying, so spec.listeners[extra] was removed. Mend that, or run `pilotage rollout promote` to try again [since 00:01:06Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 7389b16a has failed in stage 1 of 2: a: its listener extra is gone, with 1 route [since 00:00:01Z]"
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
records: {www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 4]"]}}}
statuses: {TransformPolicy/shop/extra: null}
