# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: l1, accepted: true, reason: Accepted}
        - {name: l2, accepted: true, reason: Accepted}
        - {name: l3, accepted: true, reason: Accepted}
        - {name: l4, accepted: true, reason: Accepted}
        - {name: l5, accepted: true, reason: Accepted}
        - {name: l6, accepted: true, reason: Accepted}
        - {name: l7, accepted: true, reason: Accepted}
        - {name: l8, accepted: true, reason: Accepted}
        - {name: l9, accepted: true, reason: Accepted}
        - {name: l10, accepted: true, reason: Accepted}
        - {name: l11, accepted: true, reason: Accepted}
        - {name: l12, accepted: true, reason: Accepted}
        - {name: l13, accepted: true, reason: Accepted}
        - {name: l14, accepted: true, reason: Accepted}
        - {name: l15, accepted: true, reason: Accepted}
        - {name: l16, accepted: true, reason: Accepted}
        - {name: l17, accepted: true, reason: Accepted}
        - {name: l18, accepted: true, reason: Accepted}
        - {name: l19, accepted: true, reason: Accepted}
        - {name: l20, accepted: true, reason: Accepted}
        - {name: l21, accepted: true, reason: Accepted}
        - {name: l22, accepted: true, reason: Accepted}
        - {name: l23, accepted: true, reason: Accepted}
        - {name: l24, accepted: true, reason: Accepted}
        - {name: l25, accepted: true, reason: Accepted}
        - {name: l26, accepted: true, reason: Accepted}
        - {name: l27, accepted: true, reason: Accepted}
        - {name: l28, accepted: true, reason: Accepted}
        - {name: l29, accepted: true, reason: Accepted}
        - {name: l30, accepted: true, reason: Accepted}
        - {name: l31, accepted: true, reason: Accepted}
        - {name: l32, accepted: true, reason: Accepted}
        - {name: l33, accepted: true, reason: Accepted}
        - {name: l34, accepted: true, reason: Accepted}
        - {name: l35, accepted: true, reason: Accepted}
        - {name: l36, accepted: true, reason: Accepted}
        - {name: l37, accepted: true, reason: Accepted}
        - {name: l38, accepted: true, reason: Accepted}
        - {name: l39, accepted: true, reason: Accepted}
        - {name: l40, accepted: true, reason: Accepted}
        - {name: l41, accepted: true, reason: Accepted}
        - {name: l42, accepted: true, reason: Accepted}
        - {name: l43, accepted: true, reason: Accepted}
        - {name: l44, accepted: true, reason: Accepted}
        - {name: l45, accepted: true, reason: Accepted}
        - {name: l46, accepted: true, reason: Accepted}
        - {name: l47, accepted: true, reason: Accepted}
        - {name: l48, accepted: true, reason: Accepted}
        - {name: l49, accepted: true, reason: Accepted}
        - {name: l50, accepted: true, reason: Accepted}
        - {name: l51, accepted: true, reason: Accepted}
        - {name: l52, accepted: true, reason: Accepted}
        - {name: l53, accepted: true, reason: Accepted}
        - {name: l54, accepted: true, reason: Accepted}
        - {name: l55, accepted: true, reason: Accepted}
        - {name: l56, accepted: true, reason: Accepted}
        - {name: l57, accepted: true, reason: Accepted}
        - {name: l58, accepted: true, reason: Accepted}
        - {name: l59, accepted: true, reason: Accepted}
        - {name: l60, accepted: true, reason: Accepted}
        - {name: l61, accepted: true, reason: Accepted}
        - {name: l62, accepted: true, reason: Accepted}
        - {name: l63, accepted: true, reason: Accepted}
        - name: last.www.blog
          accepted: true
          hostname: last.example.com
          reason: Accepted
          source: ListenerSet/blog/www
        - name: surplus.www.blog
          accepted: false
          hostname: surplus.example.com
          reason: TooManyListeners
          source: ListenerSet/blog/www
      problems:
        - "error: ListenerSet/blog/www: spec.listeners[1]: the gateway has no room for the listener surplus: its class merges sets into the Gateway, which holds 64 listeners; use another Gateway"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "92e2e2f5", GatewayClass/pilotage: d1304530}
      status:
        clusters: [{name: a, revision: da642c78, since: "2030-01-01T00:00:00Z", state: Pending}]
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
        mergedSets: [blog/www]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - {name: l1, allowedRoutes: {namespaces: {from: Same}}, port: 8001, protocol: HTTP}
                - {name: l2, allowedRoutes: {namespaces: {from: Same}}, port: 8002, protocol: HTTP}
                - {name: l3, allowedRoutes: {namespaces: {from: Same}}, port: 8003, protocol: HTTP}
                - {name: l4, allowedRoutes: {namespaces: {from: Same}}, port: 8004, protocol: HTTP}
                - {name: l5, allowedRoutes: {namespaces: {from: Same}}, port: 8005, protocol: HTTP}
                - {name: l6, allowedRoutes: {namespaces: {from: Same}}, port: 8006, protocol: HTTP}
                - {name: l7, allowedRoutes: {namespaces: {from: Same}}, port: 8007, protocol: HTTP}
                - {name: l8, allowedRoutes: {namespaces: {from: Same}}, port: 8008, protocol: HTTP}
                - {name: l9, allowedRoutes: {namespaces: {from: Same}}, port: 8009, protocol: HTTP}
                - {name: l10, allowedRoutes: {namespaces: {from: Same}}, port: 8010, protocol: HTTP}
                - {name: l11, allowedRoutes: {namespaces: {from: Same}}, port: 8011, protocol: HTTP}
                - {name: l12, allowedRoutes: {namespaces: {from: Same}}, port: 8012, protocol: HTTP}
                - {name: l13, allowedRoutes: {namespaces: {from: Same}}, port: 8013, protocol: HTTP}
                - {name: l14, allowedRoutes: {namespaces: {from: Same}}, port: 8014, protocol: HTTP}
                - {name: l15, allowedRoutes: {namespaces: {from: Same}}, port: 8015, protocol: HTTP}
                - {name: l16, allowedRoutes: {namespaces: {from: Same}}, port: 8016, protocol: HTTP}
                - {name: l17, allowedRoutes: {namespaces: {from: Same}}, port: 8017, protocol: HTTP}
                - {name: l18, allowedRoutes: {namespaces: {from: Same}}, port: 8018, protocol: HTTP}
                - {name: l19, allowedRoutes: {namespaces: {from: Same}}, port: 8019, protocol: HTTP}
                - {name: l20, allowedRoutes: {namespaces: {from: Same}}, port: 8020, protocol: HTTP}
                - {name: l21, allowedRoutes: {namespaces: {from: Same}}, port: 8021, protocol: HTTP}
                - {name: l22, allowedRoutes: {namespaces: {from: Same}}, port: 8022, protocol: HTTP}
                - {name: l23, allowedRoutes: {namespaces: {from: Same}}, port: 8023, protocol: HTTP}
                - {name: l24, allowedRoutes: {namespaces: {from: Same}}, port: 8024, protocol: HTTP}
                - {name: l25, allowedRoutes: {namespaces: {from: Same}}, port: 8025, protocol: HTTP}
                - {name: l26, allowedRoutes: {namespaces: {from: Same}}, port: 8026, protocol: HTTP}
                - {name: l27, allowedRoutes: {namespaces: {from: Same}}, port: 8027, protocol: HTTP}
                - {name: l28, allowedRoutes: {namespaces: {from: Same}}, port: 8028, protocol: HTTP}
                - {name: l29, allowedRoutes: {namespaces: {from: Same}}, port: 8029, protocol: HTTP}
                - {name: l30, allowedRoutes: {namespaces: {from: Same}}, port: 8030, protocol: HTTP}
                - {name: l31, allowedRoutes: {namespaces: {from: Same}}, port: 8031, protocol: HTTP}
                - {name: l32, allowedRoutes: {namespaces: {from: Same}}, port: 8032, protocol: HTTP}
                - {name: l33, allowedRoutes: {namespaces: {from: Same}}, port: 8033, protocol: HTTP}
                - {name: l34, allowedRoutes: {namespaces: {from: Same}}, port: 8034, protocol: HTTP}
                - {name: l35, allowedRoutes: {namespaces: {from: Same}}, port: 8035, protocol: HTTP}
                - {name: l36, allowedRoutes: {namespaces: {from: Same}}, port: 8036, protocol: HTTP}
                - {name: l37, allowedRoutes: {namespaces: {from: Same}}, port: 8037, protocol: HTTP}
                - {name: l38, allowedRoutes: {namespaces: {from: Same}}, port: 8038, protocol: HTTP}
                - {name: l39, allowedRoutes: {namespaces: {from: Same}}, port: 8039, protocol: HTTP}
                - {name: l40, allowedRoutes: {namespaces: {from: Same}}, port: 8040, protocol: HTTP}
                - {name: l41, allowedRoutes: {namespaces: {from: Same}}, port: 8041, protocol: HTTP}
                - {name: l42, allowedRoutes: {namespaces: {from: Same}}, port: 8042, protocol: HTTP}
                - {name: l43, allowedRoutes: {namespaces: {from: Same}}, port: 8043, protocol: HTTP}
                - {name: l44, allowedRoutes: {namespaces: {from: Same}}, port: 8044, protocol: HTTP}
                - {name: l45, allowedRoutes: {namespaces: {from: Same}}, port: 8045, protocol: HTTP}
                - {name: l46, allowedRoutes: {namespaces: {from: Same}}, port: 8046, protocol: HTTP}
                - {name: l47, allowedRoutes: {namespaces: {from: Same}}, port: 8047, protocol: HTTP}
                - {name: l48, allowedRoutes: {namespaces: {from: Same}}, port: 8048, protocol: HTTP}
                - {name: l49, allowedRoutes: {namespaces: {from: Same}}, port: 8049, protocol: HTTP}
                - {name: l50, allowedRoutes: {namespaces: {from: Same}}, port: 8050, protocol: HTTP}
                - {name: l51, allowedRoutes: {namespaces: {from: Same}}, port: 8051, protocol: HTTP}
                - {name: l52, allowedRoutes: {namespaces: {from: Same}}, port: 8052, protocol: HTTP}
                - {name: l53, allowedRoutes: {namespaces: {from: Same}}, port: 8053, protocol: HTTP}
                - {name: l54, allowedRoutes: {namespaces: {from: Same}}, port: 8054, protocol: HTTP}
                - {name: l55, allowedRoutes: {namespaces: {from: Same}}, port: 8055, protocol: HTTP}
                - {name: l56, allowedRoutes: {namespaces: {from: Same}}, port: 8056, protocol: HTTP}
                - {name: l57, allowedRoutes: {namespaces: {from: Same}}, port: 8057, protocol: HTTP}
                - {name: l58, allowedRoutes: {namespaces: {from: Same}}, port: 8058, protocol: HTTP}
                - {name: l59, allowedRoutes: {namespaces: {from: Same}}, port: 8059, protocol: HTTP}
                - {name: l60, allowedRoutes: {namespaces: {from: Same}}, port: 8060, protocol: HTTP}
                - {name: l61, allowedRoutes: {namespaces: {from: Same}}, port: 8061, protocol: HTTP}
                - {name: l62, allowedRoutes: {namespaces: {from: Same}}, port: 8062, protocol: HTTP}
                - {name: l63, allowedRoutes: {namespaces: {from: Same}}, port: 8063, protocol: HTTP}
                - name: last.www.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  hostname: last.example.com
                  port: 80
                  protocol: HTTP
        revision: da642c78
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: l1
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l2
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l3
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l4
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l5
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l6
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l7
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l8
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l9
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l10
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l11
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l12
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l13
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l14
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l15
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l16
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l17
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l18
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l19
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l20
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l21
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l22
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l23
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l24
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l25
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l26
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l27
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l28
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l29
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l30
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l31
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l32
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l33
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l34
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l35
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l36
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l37
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l38
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l39
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l40
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l41
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l42
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l43
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l44
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l45
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l46
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l47
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l48
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l49
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l50
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l51
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l52
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l53
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l54
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l55
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l56
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l57
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l58
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l59
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l60
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l61
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l62
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: l63
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True ListenersNotValid: 1 listener not valid: surplus"
      - "Programmed=False Pending: not yet served by every cluster: last"
    listeners:
      - name: last
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: surplus
        attachedRoutes: 0
        conditions:
          - "Accepted=False TooManyListeners: the gateway has no room for the listener surplus: its class merges sets into the Gateway, which holds 64 listeners; use another Gateway"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Invalid: the gateway has no room for the listener surplus: its class merges sets into the Gateway, which holds 64 listeners; use another Gateway"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
