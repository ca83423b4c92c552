# The state after step 1.
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
  ManagedZone/shop/shop-apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: shop.apps.test
    nameServers: [ns.shop.apps.test]
    recordCount: 0
zones: {pilotage-system/apps-test: {delegations: {shop.apps.test: [ns.shop.apps.test]}}}
---
# What step 2 changes. Null stands for a field that is gone.
statuses:
  ManagedZone/shop/shop-apps-test:
    conditions:
      - 'Ready=False Held: spec.domainName: shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true" [since 00:00:01Z]'
---
# What step 3 changes. Null stands for a field that is gone.
statuses:
  ManagedZone/shop/shop-apps-test:
    conditions:
      - 'Ready=False Refused: spec.domainName: shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true" [since 00:00:01Z]'
zones: null
