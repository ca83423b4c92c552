# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {www.example.com-c8ab9169e4463c31: {dnsNames: [www.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: web
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-c8ab9169e4463c31}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      probes:
        - "www.example.com: connect to 192.0.2.1:443"
        - "www.example.com: connect to 192.0.2.2:443"
        - "www.example.com: connect to 192.0.2.3:443"
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: Embedded}
            listener: web
            secret: www.example.com-c8ab9169e4463c31
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        secrets: [shop/www.example.com-c8ab9169e4463c31]
        sources: {Gateway/shop/web: ac93ec87, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: d93c7a33, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: d93c7a33, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: d93c7a33, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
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
        revision: d93c7a33
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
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
      holds: [RolloutFailed]
      issues: {wwww.example.com-38170a0b673f7973: {dnsNames: [wwww.example.com], issuerRef: {kind: Embedded}}}
      listeners:
        - name: web
          accepted: true
          certificate: {dnsNames: [wwww.example.com], secret: wwww.example.com-38170a0b673f7973}
          hostname: wwww.example.com
          reason: Accepted
          zone: example.com
      problems:
        - 'error: Gateway/shop/web: the rollout a8b6c882 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again'
    placement:
      spec:
        certificates:
          - dnsNames: [wwww.example.com]
            issuerRef: {kind: Embedded}
            listener: web
            secret: wwww.example.com-38170a0b673f7973
        hosts: [wwww.example.com]
        rollout:
          name: a8b6c882
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          earlierCertificates:
            - dnsNames: [www.example.com]
              issuerRef: {kind: Embedded}
              listener: web
              secret: www.example.com-c8ab9169e4463c31
          earlierHosts: [www.example.com]
          edited: [Gateway/shop/web]
          failure: "a: its listener web has lost every route"
          revisions: [f6d7f22e]
          since: "2030-01-01T00:01:02.000Z"
          sources: cd94e90d
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {Gateway/shop/web: d2085835}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: d93c7a33, since: "2030-01-01T00:01:02Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: d93c7a33, since: "2030-01-01T00:01:02Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: d93c7a33, since: "2030-01-01T00:01:02Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 11] [since 00:00:01Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout a8b6c882 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 11] [since 00:01:02Z]'
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=False RolloutFailed: the rollout a8b6c882 has failed in stage 1 of 2: a: its listener web has lost every route [generation 11] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout a8b6c882 began: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com" [Gateway/shop/web|spec.listeners[web].hostname|"www.example.com"|"wwww.example.com"]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:01 DNS: a entered DNS"
          "05": "00:01:02 Revision: the rollout a8b6c882 failed in stage 1: a: its listener web has lost every route"
          "06": "00:01:02 DNS: a left DNS: it no longer has the host, or an address"
          "07": "00:01:05 DNS: a entered DNS"
        programmed: "0/3"
        rollout:
          name: a8b6c882
          cause: 'Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com"'
          clusters: [a]
          stage: 1
          stages: 2
          step: Failed
          waiting: {name: "39a0b30d", message: "a: its listener web has lost every route"}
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
        revision: d93c7a33
        secretCopies:
          shop/www.example.com-c8ab9169e4463c31: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
      c: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout a8b6c882 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].hostname went from "www.example.com" to "wwww.example.com". Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:01:02Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout a8b6c882 has failed in stage 1 of 2: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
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
