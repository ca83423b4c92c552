# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/a-org:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: a.org
    nameServers: [ns.a.org]
    recordCount: 0
  ManagedZone/shop/c-org:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: c.org
    nameServers: [ns.c.org]
    recordCount: 0
