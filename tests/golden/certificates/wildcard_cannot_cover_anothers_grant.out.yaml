# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      holds: [InvalidResult]
      listeners:
        - {name: https, accepted: true, hostname: www.example.com, reason: InvalidCertificateRef, zone: example.com}
      policies: {CertificatePolicy/shop/rule: "held: InvalidResult"}
      problems:
        - "error: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/absent does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        followed: [CertificatePolicy/shop/rule]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: d8bcd78d, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: d24d4599, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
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
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/absent does not exist"
            - "Programmed=False Invalid: the Secret shop/absent does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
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
      holds: null
      issues:
        wildcard.example.com-15af74296bd3ac17:
          dnsNames: ["*.example.com"]
          issuerRef: {kind: Issuer, name: own, group: cert-manager.io}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: ["*.example.com"], secret: wildcard.example.com-15af74296bd3ac17}
          hostname: www.example.com
          reason: Accepted
          zone: example.com
      policies: {CertificatePolicy/shop/rule: enforced}
      problems: null
    placement:
      spec:
        certificates:
          - dnsNames: ["*.example.com"]
            issuerRef: {kind: Issuer, name: own, group: cert-manager.io}
            listener: https
            secret: wildcard.example.com-15af74296bd3ac17
        rollout:
          name: c1405310
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.example.com-15af74296bd3ac17] was added"
          revisions: [ebbcbd5b]
          since: "2030-01-01T00:00:01.000Z"
          sources: "208eff95"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        secrets: [shop/wildcard.example.com-15af74296bd3ac17]
      status:
        clusters: [{name: a, revision: ebbcbd5b, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout c1405310 began: spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.example.com-15af74296bd3ac17] was added [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[absent]|{"group":"","kind":"Secret","name":"absent"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[wildcard.example.com-15af74296bd3ac17]||{"group":"","kind":"Secret","name":"wildcard.example.com-15af74296bd3ac17"}]'
          "02": "00:00:01 Revision: the rollout c1405310 is complete"
        rollout:
          name: c1405310
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.example.com-15af74296bd3ac17] was added"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: https, hostname: www.example.com, routes: 0}]}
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
                    certificateRefs: [{kind: Secret, name: wildcard.example.com-15af74296bd3ac17, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: wildcard.example.com-15af74296bd3ac17
              annotations: {pilotage.dev/source: shop/wildcard.example.com-15af74296bd3ac17}
              namespace: shop
            type: kubernetes.io/tls
        previous:
          generation: 1
          lacks: [Secret/shop/wildcard.example.com-15af74296bd3ac17]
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
          replacedBy: c1405310
          revision: d24d4599
        revision: ebbcbd5b
        secretCopies:
          shop/wildcard.example.com-15af74296bd3ac17: "version 1 for *.example.com (kubernetes.io/tls with tls.crt tls.key)"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
