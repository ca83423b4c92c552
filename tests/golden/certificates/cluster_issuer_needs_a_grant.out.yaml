# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: https, accepted: true, hostname: "*.corp.org", reason: InvalidCertificateRef}]
      problems:
        - "warning: Gateway/shop/web: spec.listeners[0].tls.certificateRefs[0]: the Secret shop/absent does not exist"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1780ec38", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "3ffb4e0e", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: https
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.corp.org"
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: absent, group: ""}], mode: Terminate}
        revision: "3ffb4e0e"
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
        rollout:
          name: "044a921c"
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.corp.org-d16a2b5a1ea32941] was added"
          revisions: ["12304259"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "276b0e1e"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        secrets: [shop/wildcard.corp.org-d16a2b5a1ea32941]
      status:
        clusters: [{name: a, revision: "12304259", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout 044a921c began: spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.corp.org-d16a2b5a1ea32941] was added [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[absent]|{"group":"","kind":"Secret","name":"absent"}] [Gateway/shop/web|spec.listeners[https].tls.certificateRefs[wildcard.corp.org-d16a2b5a1ea32941]||{"group":"","kind":"Secret","name":"wildcard.corp.org-d16a2b5a1ea32941"}]'
          "02": "00:00:01 Revision: the rollout 044a921c is complete"
        rollout:
          name: "044a921c"
          cause: "spec.listeners[https].tls.certificateRefs[absent] was removed and spec.listeners[https].tls.certificateRefs[wildcard.corp.org-d16a2b5a1ea32941] was added"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: https, hostname: "*.corp.org", routes: 0}]}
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
        previous:
          generation: 1
          lacks: [Secret/shop/wildcard.corp.org-d16a2b5a1ea32941]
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
          replacedBy: "044a921c"
          revision: "3ffb4e0e"
        revision: "12304259"
        secretCopies:
          shop/wildcard.corp.org-d16a2b5a1ea32941: "version 1 for *.corp.org (kubernetes.io/tls with tls.crt tls.key)"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result"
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
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  ManagedZone/shop/corp-org:
    conditions: ["Ready=True Ready: the provider serves the zone [since 00:00:01Z]"]
    id: corp.org
    nameServers: [ns.corp.org]
zones: {shop/corp-org: {hostsWithoutRecord: ["*.corp.org"]}}
