# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  Plugin/shop/p:
    conditions: ["Ready=False Loading: it is being fetched and compiled"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
statuses:
  Plugin/shop/p:
    conditions: ["Ready=True Loaded: policies can call it [since 00:00:01Z]"]
    digest: "sha256:0f8862f2"
    hooks: [placement, health]
    size: 1000
---
# What step 3 changes. Null stands for a field that is gone.
statuses:
  Plugin/shop/p:
    conditions: ["Ready=False LoadFailed: it is not WebAssembly [since 00:00:02Z]"]
    digest: null
    hooks: null
    size: null
