# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      probes: ["www.example.com: connect to 192.0.2.1:443", "www.example.com: connect to 192.0.2.2:443"]
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.example.com-c8ab9169e4463c31
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        secrets: [shop/www.example.com-c8ab9169e4463c31]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: cf54b921, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: a, b entered DNS"}
        programmed: "2/2"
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
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        revision: cf54b921
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
      b: the same as a
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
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
          share: 0.5
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 0.5
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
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
      holds: [ZoneHeld]
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
        - {name: new, accepted: true, hostname: new.example.com, reason: Accepted}
      problems:
        - "error: ManagedZone/shop/example-com: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
        - "warning: Gateway/shop/web: spec.listeners[1].hostname: gets no DNS record: the ManagedZone shop/example-com is held, and takes no new hosts: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
    placement:
      spec:
        rollout:
          name: bdbcf1ac
          cause: "Gateway shop/web was edited, so spec.listeners[new] was added"
          edited: [Gateway/shop/web]
          passed: 2
          position: 3
          revisions: ["6ffec514"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "9a653544"
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: e23d8770}
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: "6ffec514", since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: b, dns: Published, revision: "6ffec514", since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer [generation 5] [since 00:00:01Z]"
          - "Held=True ZoneHeld: ManagedZone/shop/example-com: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop [generation 5] [since 00:00:01Z]"
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout bdbcf1ac began: Gateway shop/web was edited, so spec.listeners[new] was added [Gateway/shop/web|spec.listeners[new]||{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"new.example.com",…]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "04": "00:00:01 Revision: the rollout bdbcf1ac is complete"
        rollout:
          name: bdbcf1ac
          cause: "Gateway shop/web was edited, so spec.listeners[new] was added"
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: https, hostname: www.example.com, routes: 1}]}
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
                - name: new
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: https
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 443
                    protocol: HTTPS
                    tls:
                      certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                      mode: Terminate
          replacedBy: bdbcf1ac
          revision: cf54b921
        revision: "6ffec514"
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: https, hostname: www.example.com, routes: 1}]
        gateway: {name: web, generation: 2, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                    mode: Terminate
                - name: new
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: new.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-c8ab9169e4463c31
              annotations: {pilotage.dev/source: shop/www.example.com-c8ab9169e4463c31}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: https
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 443
                    protocol: HTTPS
                    tls:
                      certificateRefs: [{kind: Secret, name: www.example.com-c8ab9169e4463c31, group: ""}]
                      mode: Terminate
          replacedBy: bdbcf1ac
          revision: cf54b921
        revision: "6ffec514"
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True ZoneHeld: ManagedZone/shop/example-com: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop [generation 2] [since 00:00:01Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 2 of 2 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: new
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 2 of 2 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
            - "DNSReady=False NotPermitted: the ManagedZone shop/example-com is held, and takes no new hosts: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop [generation 2] [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 443
          healthy: false
          message: no answer
          probe: {https: true, port: 443}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 443
          healthy: true
          probe: {https: true, port: 443}
          share: 1.0
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
statuses:
  ManagedZone/shop/example-com:
    conditions:
      - "Ready=False Held: spec.domainName: the provider Embedded needs the admin's grant: example.com must lie within the annotation pilotage.dev/domains of the Namespace shop [since 00:00:01Z]"
