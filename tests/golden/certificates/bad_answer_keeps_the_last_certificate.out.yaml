# The state after step 1.
gateways:
  shop/web:
    plan:
      issues: {"1.a.example.com-531503cb279ce528": {dnsNames: ["1.a.example.com"], issuerRef: {kind: Embedded}}}
      listeners:
        - name: https
          accepted: true
          certificate: {dnsNames: ["1.a.example.com"], secret: "1.a.example.com-531503cb279ce528"}
          hostname: "1.a.example.com"
          reason: Accepted
          zone: example.com
    placement:
      spec:
        certificates:
          - dnsNames: ["1.a.example.com"]
            issuerRef: {kind: Embedded}
            listener: https
            secret: "1.a.example.com-531503cb279ce528"
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: ["1.a.example.com"]
        secrets: [shop/1.a.example.com-531503cb279ce528]
        sources: {Gateway/shop/web: f1370133, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "69df8c0e", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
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
                  hostname: "1.a.example.com"
                  port: 443
                  protocol: HTTPS
                  tls:
                    certificateRefs: [{kind: Secret, name: "1.a.example.com-531503cb279ce528", group: ""}]
                    mode: Terminate
          - apiVersion: v1
            kind: Secret
            metadata:
              name: "1.a.example.com-531503cb279ce528"
              annotations: {pilotage.dev/source: shop/1.a.example.com-531503cb279ce528}
              namespace: shop
            type: kubernetes.io/tls
        revision: "69df8c0e"
        secretCopies:
          shop/1.a.example.com-531503cb279ce528: version 1 for 1.a.example.com (kubernetes.io/tls with tls.crt tls.key)
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
zones: {shop/example-com: {hostsWithoutRecord: ["1.a.example.com"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      expires: "2035-01-01T00:00:00Z"
      holds: [InvalidResult]
      policies: {CertificatePolicy/shop/rule: "held: InvalidResult"}
      problems:
        - "error: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [*.example.com] does not cover 1.a.example.com; its * stands for exactly one label"
    placement:
      spec: {followed: [CertificatePolicy/shop/rule]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [*.example.com] does not cover 1.a.example.com; its * stands for exactly one label [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [*.example.com] does not cover 1.a.example.com; its * stands for exactly one label [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [*.example.com] does not cover 1.a.example.com; its * stands for exactly one label [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ["error: CertificatePolicy/shop/rule: spec.cel.select: bank.com is outside the tenant's zones"]}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: bank.com is outside the tenant's zones [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: bank.com is outside the tenant's zones [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2] [since 00:00:01Z]"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: bank.com is outside the tenant's zones [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2] [since 00:00:01Z]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: CertificatePolicy/shop/rule: spec.cel.select: "a.*.example.com" is not a DNS name; only its whole first label can be *'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: "a.*.example.com" is not a DNS name; only its whole first label can be * [generation 3] [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: "a.*.example.com" is not a DNS name; only its whole first label can be * [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3] [since 00:00:01Z]"
          - 'Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: "a.*.example.com" is not a DNS name; only its whole first label can be * [generation 3] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3] [since 00:00:01Z]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: CertificatePolicy/shop/rule: spec.cel.select: "nothing" is not one of the tenant''s valid TLS Secrets'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: "nothing" is not one of the tenant''s valid TLS Secrets [generation 3] [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: "nothing" is not one of the tenant''s valid TLS Secrets [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4] [since 00:00:01Z]"
          - 'Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: "nothing" is not one of the tenant''s valid TLS Secrets [generation 4] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4] [since 00:00:01Z]"]
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [other.example.com] does not cover 1.a.example.com; its * stands for exactly one label"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [other.example.com] does not cover 1.a.example.com; its * stands for exactly one label [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [other.example.com] does not cover 1.a.example.com; its * stands for exactly one label [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5] [since 00:00:01Z]"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: a certificate for [other.example.com] does not cover 1.a.example.com; its * stands for exactly one label [generation 5] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5] [since 00:00:01Z]"]
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: CertificatePolicy/shop/rule: spec.cel.select: the result must be {"issue": [NAME, ...]} or {"use": NAME}'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: the result must be {"issue": [NAME, ...]} or {"use": NAME} [generation 3] [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: CertificatePolicy/shop/rule: spec.cel.select: the result must be {"issue": [NAME, ...]} or {"use": NAME} [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 6] [since 00:00:01Z]"
          - 'Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: the result must be {"issue": [NAME, ...]} or {"use": NAME} [generation 6] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 6] [since 00:00:01Z]"]
---
# What step 8 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [PolicyFailed]
      policies: {CertificatePolicy/shop/rule: "held: PolicyFailed"}
      problems: ['error: CertificatePolicy/shop/rule: spec.cel.select: no such key "name"']
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - 'Held=True PolicyFailed: CertificatePolicy/shop/rule: spec.cel.select: no such key "name" [generation 3] [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True PolicyFailed: CertificatePolicy/shop/rule: spec.cel.select: no such key "name" [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 7] [since 00:00:01Z]"
          - 'Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: no such key "name" [generation 7] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 7] [since 00:00:01Z]"]
---
# What step 9 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      expires: null
      holds: [InvalidPolicy]
      policies: {CertificatePolicy/shop/rule: "held: InvalidPolicy"}
      problems:
        - "error: CertificatePolicy/shop/rule: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=True InvalidPolicy: CertificatePolicy/shop/rule: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^ [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: CertificatePolicy/shop/rule: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^ [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  CertificatePolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^ [generation 8] [since 00:00:08Z]"
          - "Enforced=False Held: CertificatePolicy/shop/rule: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^ [generation 8] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.select: unknown variable \"hots\"; did you mean \"host\"?\n  {'issue': [hots]}\n             ^ [generation 8] [since 00:00:08Z]"
