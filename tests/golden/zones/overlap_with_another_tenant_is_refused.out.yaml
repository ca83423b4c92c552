# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/bank/x-bank-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: x.bank.com
    nameServers: [ns.x.bank.com]
    recordCount: 0
  ManagedZone/shop/bank-com:
    conditions:
      - "Ready=False Refused: spec.domainName: bank.com overlaps a zone of another tenant; choose another domain"
    recordCount: 0
  ManagedZone/shop/x-bank-com:
    conditions:
      - "Ready=False Refused: spec.domainName: x.bank.com overlaps a zone of another tenant; choose another domain"
    recordCount: 0
  ManagedZone/shop/y-x-bank-com:
    conditions:
      - "Ready=False Refused: spec.domainName: y.x.bank.com overlaps a zone of another tenant; choose another domain"
    recordCount: 0
