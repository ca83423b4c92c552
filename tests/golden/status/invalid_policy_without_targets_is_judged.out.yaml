# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/rule:
    conditions: ["Accepted=False Invalid: spec.cel.filter: syntax error: the expression ends too soon\n  (\n   ^"]
    controllerName: kuadrant.io/traffic-controller
