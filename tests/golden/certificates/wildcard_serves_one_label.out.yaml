# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      issues:
        a.example.com-a16e50db87df4346: {dnsNames: [a.example.com], issuerRef: {kind: Embedded}}
        wildcard.a.example.com-ff4f6b7e3e8a291e: {dnsNames: ["*.a.example.com"], issuerRef: {kind: Embedded}}
        x.1.a.example.com-31b3ab2516075625: {dnsNames: [x.1.a.example.com], issuerRef: {kind: Embedded}}
      listeners:
        - name: one
          accepted: true
          certificate: {dnsNames: ["*.a.example.com"], secret: wildcard.a.example.com-ff4f6b7e3e8a291e}
          hostname: "1.a.example.com"
          reason: Accepted
          zone: example.com
        - name: deep
          accepted: true
          certificate: {dnsNames: [x.1.a.example.com], secret: x.1.a.example.com-31b3ab2516075625}
          hostname: x.1.a.example.com
          reason: Accepted
          zone: example.com
        - name: parent
          accepted: true
          certificate: {dnsNames: [a.example.com], secret: a.example.com-a16e50db87df4346}
          hostname: a.example.com
          reason: Accepted
          zone: example.com
        - name: wild
          accepted: true
          certificate: {dnsNames: ["*.a.example.com"], secret: wildcard.a.example.com-ff4f6b7e3e8a291e}
          hostname: "*.a.example.com"
          reason: Accepted
          zone: example.com
      policies: {CertificatePolicy/shop/rule: enforced}
    placement:
      spec:
        certificates:
          - dnsNames: ["*.a.example.com"]
            issuerRef: {kind: Embedded}
            listener: one
            secret: wildcard.a.example.com-ff4f6b7e3e8a291e
          - dnsNames: [x.1.a.example.com]
            issuerRef: {kind: Embedded}
            listener: deep
            secret: x.1.a.example.com-31b3ab2516075625
          - dnsNames: [a.example.com]
            issuerRef: {kind: Embedded}
            listener: parent
            secret: a.example.com-a16e50db87df4346
          - dnsNames: ["*.a.example.com"]
            issuerRef: {kind: Embedded}
            listener: wild
            secret: wildcard.a.example.com-ff4f6b7e3e8a291e
        clusters: [{name: a}]
        followed: [CertificatePolicy/shop/rule]
        gatewayClassName: pilotage
        hosts: ["*.a.example.com", "1.a.example.com", a.example.com, x.1.a.example.com]
        sources: {Gateway/shop/web: f1c8923e, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "2c4911e5", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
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
                - name: one
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "1.a.example.com"
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: wildcard.a.example.com-ff4f6b7e3e8a291e, group: ""}]
                    mode: Terminate
                - name: deep
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: x.1.a.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: x.1.a.example.com-31b3ab2516075625, group: ""}]
                    mode: Terminate
                - name: parent
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: a.example.com
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: a.example.com-a16e50db87df4346, group: ""}]
                    mode: Terminate
                - name: wild
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.a.example.com"
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: wildcard.a.example.com-ff4f6b7e3e8a291e, group: ""}]
                    mode: Terminate
        revision: "2c4911e5"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners one, deep, parent, wild"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: one
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate wildcard.a.example.com-ff4f6b7e3e8a291e is being issued"
            - "Programmed=False Invalid: the certificate wildcard.a.example.com-ff4f6b7e3e8a291e is being issued"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: deep
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate x.1.a.example.com-31b3ab2516075625 is being issued"
            - "Programmed=False Invalid: the certificate x.1.a.example.com-31b3ab2516075625 is being issued"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: parent
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate a.example.com-a16e50db87df4346 is being issued"
            - "Programmed=False Invalid: the certificate a.example.com-a16e50db87df4346 is being issued"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: wild
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate wildcard.a.example.com-ff4f6b7e3e8a291e is being issued"
            - "Programmed=False Invalid: the certificate wildcard.a.example.com-ff4f6b7e3e8a291e is being issued"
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
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones:
  shop/example-com: {hostsWithoutRecord: ["*.a.example.com", "1.a.example.com", a.example.com, x.1.a.example.com]}
