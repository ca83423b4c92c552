# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: https, accepted: true, hostname: "*.corp.org", reason: InvalidCertificateRef}]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/absent does not exist"
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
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
                  hostname: "*.corp.org"
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=False ListenersNotResolved: see the listeners https"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=False InvalidCertificateRef: the Secret shop/absent does not exist"
            - "Programmed=False Invalid: the Secret shop/absent does not exist"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/corp-org:
    conditions:
      - "Ready=False Refused: spec.domainName: the provider RFC2136 needs the admin's grant: corp.org must lie within the annotation pilotage.dev/domains of the Namespace shop"
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      issues:
        wildcard.corp.org-d16a2b5a1ea32941:
          dnsNames: ["*.corp.org"]
          issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: ["*.corp.org"], secret: wildcard.corp.org-d16a2b5a1ea32941}
          hostname: "*.corp.org"
          reason: Accepted
          zone: corp.org
      problems: null
    placement:
      spec:
        certificates:
          - dnsNames: ["*.corp.org"]
            issuerRef: {kind: ClusterIssuer, name: acme, group: cert-manager.io}
            listener: https
            secret: wildcard.corp.org-d16a2b5a1ea32941
        hosts: ["*.corp.org"]
        secrets: [shop/wildcard.corp.org-d16a2b5a1ea32941]
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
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
                  hostname: "*.corp.org"
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: wildcard.corp.org-d16a2b5a1ea32941, group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: wildcard.corp.org-d16a2b5a1ea32941
              annotations: {pilotage.dev/source: shop/wildcard.corp.org-d16a2b5a1ea32941}
              namespace: shop
            type: kubernetes.io/tls
        secretCopies:
          shop/wildcard.corp.org-d16a2b5a1ea32941: "version 1 for *.corp.org (kubernetes.io/tls with tls.crt tls.key)"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  ManagedZone/shop/corp-org:
    conditions: ["Ready=True Ready: the provider serves the zone [since 00:00:01Z]"]
    id: corp.org
    nameServers: [ns.corp.org]
zones: {shop/corp-org: {hostsWithoutRecord: ["*.corp.org"]}}
