# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions:
      - "Ready=False Refused: spec.domainName: the older ManagedZone older has this domain; delete one of them"
    recordCount: 0
  ManagedZone/shop/older:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
