# The state after step 1.
gateways: {shop/web: {skipped: its class belongs to the controller example.com/other}}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False TargetNotManaged: its class belongs to the controller example.com/other"
          - "Enforced=False TargetNotManaged: its class belongs to the controller example.com/other"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
