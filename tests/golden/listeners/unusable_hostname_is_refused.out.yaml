# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: ip, accepted: false, hostname: "192.0.2.1", reason: UnsupportedValue}
        - {name: tld, accepted: false, hostname: "*.com", reason: UnsupportedValue}
        - name: long
          accepted: false
          hostname: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com
          reason: UnsupportedValue
      problems:
        - 'error: Gateway/shop/web: spec.listeners[1].hostname: "192.0.2.1" is an IP address; use a name, or leave the hostname out'
        - 'error: Gateway/shop/web: spec.listeners[2].hostname: "*.com" covers a whole top-level domain; use a wildcard under a domain of your own'
        - 'error: Gateway/shop/web: spec.listeners[3].hostname: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com" has a label of more than 63 characters, which DNS does not allow'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: fcbb9556, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 3 listeners not accepted: ip, tld, long"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: ip
          attachedRoutes: 0
          conditions:
            - 'Accepted=False UnsupportedValue: "192.0.2.1" is an IP address; use a name, or leave the hostname out'
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - 'Programmed=False Invalid: "192.0.2.1" is an IP address; use a name, or leave the hostname out'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: tld
          attachedRoutes: 0
          conditions:
            - 'Accepted=False UnsupportedValue: "*.com" covers a whole top-level domain; use a wildcard under a domain of your own'
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - 'Programmed=False Invalid: "*.com" covers a whole top-level domain; use a wildcard under a domain of your own'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: long
          attachedRoutes: 0
          conditions:
            - 'Accepted=False UnsupportedValue: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com" has a label of more than 63 characters, which DNS does not allow'
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - 'Programmed=False Invalid: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com" has a label of more than 63 characters, which DNS does not allow'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
