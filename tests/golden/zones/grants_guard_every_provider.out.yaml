# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/a-org:
    conditions:
      - "Ready=False Refused: spec.domainName: the provider Embedded needs the admin's grant: a.org must lie within the annotation pilotage.dev/domains of the Namespace shop"
    recordCount: 0
  ManagedZone/shop/b-org:
    conditions:
      - "Ready=False Refused: spec.domainName: the provider RFC2136 needs the admin's grant: b.org must lie within the annotation pilotage.dev/domains of the Namespace shop"
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
statuses:
  ManagedZone/shop/a-org:
    conditions: ["Ready=True Ready: the provider serves the zone [since 00:00:01Z]"]
    id: a.org
    nameServers: [ns.a.org]
  ManagedZone/shop/b-org:
    conditions: ["Ready=True Ready: the provider serves the zone [since 00:00:01Z]"]
    id: b.org
    nameServers: [ns.b.org]
