# The state after step 1.
gateways:
  shop/web:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - "warning: Gateway/shop/web: is placed nowhere: none of 21 clusters is chosen; `pilotage explain` says why"
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: the gateway is placed nowhere: none of 21 clusters is chosen; `pilotage explain` says why"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "0/0"
        rejected:
          - {name: c01, message: "name is c01, not none", reason: Selector}
          - {name: c02, message: "name is c02, not none", reason: Selector}
          - {name: c03, message: "name is c03, not none", reason: Selector}
          - {name: c04, message: "name is c04, not none", reason: Selector}
          - {name: c05, message: "name is c05, not none", reason: Selector}
          - {name: c06, message: "name is c06, not none", reason: Selector}
          - {name: c07, message: "name is c07, not none", reason: Selector}
          - {name: c08, message: "name is c08, not none", reason: Selector}
          - {name: c09, message: "name is c09, not none", reason: Selector}
          - {name: c10, message: "name is c10, not none", reason: Selector}
          - {name: c11, message: "name is c11, not none", reason: Selector}
          - {name: c12, message: "name is c12, not none", reason: Selector}
          - {name: c13, message: "name is c13, not none", reason: Selector}
          - {name: c14, message: "name is c14, not none", reason: Selector}
          - {name: c15, message: "name is c15, not none", reason: Selector}
          - {name: c16, message: "name is c16, not none", reason: Selector}
          - {name: c17, message: "name is c17, not none", reason: Selector}
          - {name: c18, message: "name is c18, not none", reason: Selector}
          - {name: c19, message: "name is c19, not none", reason: Selector}
          - {name: c20, message: "name is c20, not none", reason: Selector}
        rejectedCounts: {Selector: 21}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: the gateway is placed nowhere: none of 21 clusters is chosen; `pilotage explain` says why"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 0 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/c01: pilotage-f964d52dc324a408cbd0ec28
  shop/c02: pilotage-597f5d9a340c582ae8a4f500
  shop/c03: pilotage-1321f87ced5f358e7592b7b9
  shop/c04: pilotage-025e69b1aad836f0ea1cafaf
  shop/c05: pilotage-08bc9a1599acd177c05aa22c
  shop/c06: pilotage-5e80042151a0b09ca6abcd90
  shop/c07: pilotage-e2331a19d3b5b84f7e125f83
  shop/c08: pilotage-2c52fa476a42ea921830c921
  shop/c09: pilotage-f60b6bd2787995ad11e95d91
  shop/c10: pilotage-046e16b89597ef1180c21767
  shop/c11: pilotage-8c8095e4e6bf3fac0bd21a1a
  shop/c12: pilotage-229539a2815ea62bf803ec1b
  shop/c13: pilotage-103f8fa045c100f05d4577f8
  shop/c14: pilotage-d85ca3a0b4dd2798fc0bdcf1
  shop/c15: pilotage-94385b2371160beac518a291
  shop/c16: pilotage-ace9e0112e1ab469c52aa968
  shop/c17: pilotage-51344b6cbb412f07016a314e
  shop/c18: pilotage-c8642745e5bf33c2d5731d87
  shop/c19: pilotage-2ceba6b9b2a5986cd4873b51
  shop/c20: pilotage-b0233603e5a0dd238581d02f
  shop/c21: pilotage-0312f2a1df4f4f1963be7dc7
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
