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
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.names: any issuer but an Issuer in the tenant's namespace needs the admin's grant: *.example.com must lie within the annotation pilotage.dev/domains of the Namespace shop"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
        secrets: [shop/wildcard.example.com-15af74296bd3ac17]
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
    deliveries:
      a:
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
        secretCopies:
          shop/wildcard.example.com-15af74296bd3ac17: "version 1 for *.example.com (kubernetes.io/tls with tls.crt tls.key)"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
