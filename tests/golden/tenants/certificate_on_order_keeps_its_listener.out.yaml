# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      issues: {www.shop.apps.test-fbb0bbede9baee5f: {dnsNames: [www.shop.apps.test], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: [www.shop.apps.test], secret: www.shop.apps.test-fbb0bbede9baee5f}
          hostname: www.shop.apps.test
          reason: Accepted
          zone: apps.test
    placement:
      spec:
        certificates:
          - dnsNames: [www.shop.apps.test]
            issuerRef: {kind: Embedded}
            listener: https
            secret: www.shop.apps.test-fbb0bbede9baee5f
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: "16ec5086", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "02a12e0f", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: [www.shop.apps.test]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: www.shop.apps.test-fbb0bbede9baee5f, group: ""}]
                    mode: Terminate
        revision: "02a12e0f"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the certificate www.shop.apps.test-fbb0bbede9baee5f is being issued"
            - "Programmed=False Invalid: the certificate www.shop.apps.test-fbb0bbede9baee5f is being issued"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for its first certificate"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [www.shop.apps.test]}}
