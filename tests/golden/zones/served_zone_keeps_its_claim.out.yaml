# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
statuses:
  ManagedZone/bank/example-com:
    conditions:
      - "Ready=False Refused: spec.domainName: example.com overlaps a zone of another tenant; choose another domain [since 00:00:01Z]"
    recordCount: 0
  ManagedZone/pilotage-system/sub-example-com:
    conditions:
      - "Ready=False Refused: spec.domainName: sub.example.com is in a zone that a tenant is served; delete that one first [since 00:00:01Z]"
    recordCount: 0
