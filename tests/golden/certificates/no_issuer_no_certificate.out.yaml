# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef, zone: example.com}
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls: www.example.com gets no certificate until the ManagedZone shop/example-com or a CertificatePolicy has an issuerRef"
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/absent does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: d24d4599, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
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
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
        revision: d24d4599
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/absent does not exist"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: [www.example.com]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      issues:
        www.example.com-487a108d66b68e7b:
          dnsNames: [www.example.com]
          issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: www.example.com-487a108d66b68e7b}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {CertificatePolicy/shop/rule: enforced}
      probes: ["www.example.com: connect to 192.0.2.1:443"]
      problems: null
    placement:
      spec:
        certificates:
          - dnsNames: [www.example.com]
            issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
            listener: https
            secret: www.example.com-487a108d66b68e7b
        followed: [CertificatePolicy/shop/rule]
        rollout:
          name: bda3e530
          batch: [a]
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added"
          clusters: [a]
          outOfDns: [a]
          revisions: [dbbd6878]
          settling: {clusters: [a], since: "2030-01-01T00:00:01.000Z"}
          since: "2030-01-01T00:00:01.000Z"
          sources: "208eff95"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Trying
        secrets: [shop/www.example.com-487a108d66b68e7b]
      status:
        clusters: [{name: a, dns: Irreplaceable, revision: dbbd6878, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Progressing: the rollout bda3e530 is in stage 1 of 1: a serves it, and has to for a moment longer [generation 4] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout bda3e530 began: spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[absent]|{"group":"","kind":"Secret","name":"absent"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b]||{"group":"","kind":"Secret","name":"www.example.com-487a108d66b68e7b"}]'
          "02": "00:00:01 DNS: a entered DNS"
        rollout:
          name: bda3e530
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[www.example.com-487a108d66b68e7b] was added"
          clusters: [a]
          stage: 1
          stages: 1
          step: Trying
          waiting: {name: f7f6a14b, message: "a serves it, and has to for a moment longer"}
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: https, hostname: www.example.com, routes: 1}]}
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
                    certificateRefs: [{kind: Secret, name: www.example.com-487a108d66b68e7b, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: www.example.com-487a108d66b68e7b
              annotations: {pilotage.dev/source: shop/www.example.com-487a108d66b68e7b}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          lacks: [Secret/shop/www.example.com-487a108d66b68e7b]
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
                    tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
          replacedBy: bda3e530
          revision: d24d4599
        revision: dbbd6878
        secretCopies:
          shop/www.example.com-487a108d66b68e7b: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout bda3e530 is in stage 1 of 1: a serves it, and has to for a moment longer [since 00:00:01Z]"
      listeners:
        - name: https
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, irreplaceable: true, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [since 00:00:01Z]"], published: [a]}
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=True Enforced: its result is in use [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
zones: null
