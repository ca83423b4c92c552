# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidGateway]
      problems:
        - 'error: Gateway/shop/web: spec.addresses[0].value: "lb.example.com" is not an IP address; for a name, set type: Hostname'
        - 'error: Gateway/shop/web: spec.addresses[1].value: "Not A Host" is not a hostname'
        - 'error: Gateway/shop/web: spec.addresses[3].value: "192.0.2.1" is listed twice'
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - 'Held=True InvalidGateway: Gateway/shop/web: spec.addresses[0].value: "lb.example.com" is not an IP address; for a name, set type: Hostname'
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - 'Accepted=False Invalid: spec.addresses[0].value: "lb.example.com" is not an IP address; for a name, set type: Hostname'
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidGateway: Gateway/shop/web: spec.addresses[0].value: "lb.example.com" is not an IP address; for a name, set type: Hostname'
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
