# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/co-uk:
    conditions: ["Ready=False Refused: spec.domainName: co.uk is a public suffix; use a domain below it"]
    recordCount: 0
  ManagedZone/shop/com:
    conditions: ["Ready=False Refused: spec.domainName: com is a public suffix; use a domain below it"]
    recordCount: 0
  ManagedZone/shop/github-io:
    conditions: ["Ready=False Refused: spec.domainName: github.io is a public suffix; use a domain below it"]
    recordCount: 0
