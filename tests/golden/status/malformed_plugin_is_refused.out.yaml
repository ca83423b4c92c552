# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  Plugin/shop/interval:
    conditions: ["Ready=False LoadFailed: spec.interval: only source.oci has a tag to look up; remove it"]
    controllerName: kuadrant.io/traffic-controller
  Plugin/shop/none:
    conditions: ["Ready=False LoadFailed: spec.source: set exactly one of configMap, oci and url"]
    controllerName: kuadrant.io/traffic-controller
  Plugin/shop/url:
    conditions: ["Ready=False LoadFailed: spec.digest: is required with source.url; `pilotage plugin inspect` shows it"]
    controllerName: kuadrant.io/traffic-controller
