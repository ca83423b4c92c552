# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/b-org:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: b.org
    nameServers: [ns.b.org]
    recordCount: 0
  ManagedZone/shop/a-org:
    conditions:
      - "Ready=False Refused: spec.provider.secretRef: is required: only the admin's zones can use the hub's own credentials"
    recordCount: 0
  ManagedZone/shop/c-org:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: c.org
    nameServers: [ns.c.org]
    recordCount: 0
