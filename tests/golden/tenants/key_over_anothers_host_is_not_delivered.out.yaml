# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - {name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - name: https
          accepted: false
          certificate: {dnsNames: [www.bank.apps.test], secret: tls}
          hostname: tls.shop.apps.test
          reason: HostnameNotPermitted
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].tls: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners[1].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [www.bank.apps.test], and not for tls.shop.apps.test; clients will refuse it"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [tls.shop.apps.test, www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: "7f495140", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "27593844", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: "27593844"
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 1 listener not accepted: https"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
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
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [tls.shop.apps.test, www.shop.apps.test]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - name: https
          accepted: false
          certificate: {dnsNames: ["*.bank.apps.test"], secret: tls}
          hostname: tls.shop.apps.test
          reason: HostnameNotPermitted
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].tls: is not delivered to shared clusters: on the certificate in the Secret tls, *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners[1].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [*.bank.apps.test], and not for tls.shop.apps.test; clients will refuse it"
    status:
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: on the certificate in the Secret tls, *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: on the certificate in the Secret tls, *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners:
        - {name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - name: https
          accepted: false
          certificate: {dnsNames: ["*.apps.test"], secret: tls}
          hostname: tls.shop.apps.test
          reason: HostnameNotPermitted
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].tls: is not delivered to shared clusters: on the certificate in the Secret tls, *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners[1].tls.certificateRefs[0]: the certificate in the Secret shop/tls is for [*.apps.test], and not for tls.shop.apps.test; clients will refuse it"
    status:
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: on the certificate in the Secret tls, *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: on the certificate in the Secret tls, *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners:
        - {name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - name: https
          accepted: false
          certificate: {dnsNames: [tls.shop.apps.test], secret: tls}
          hostname: tls.shop.apps.test
          reason: HostnameNotPermitted
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].tls: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        keys: [{hostname: tls.shop.apps.test, listener: https, notAfter: "2035-01-01T00:00:00Z", secret: shop/tls}]
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: https
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: on the certificate in the Secret tls, www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
