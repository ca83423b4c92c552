# The state after step 1.
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/a-org:
    conditions:
      - "Ready=False Refused: spec.provider.secretRef: RFC2136 needs a Secret with the server and its TSIG key"
    recordCount: 0
  ManagedZone/shop/b-org:
    conditions: ["Ready=False Refused: spec.provider: only ExternalDNS has awsWeights and nameServers; remove them"]
    recordCount: 0
  ManagedZone/shop/c-org:
    conditions: ["Ready=False Refused: spec.issuerRef.name: is required, unless kind is Embedded"]
    recordCount: 0
  ManagedZone/shop/domain:
    conditions:
      - 'Ready=False Refused: spec.domainName: "a_b.com" is not a domain; give one such as example.com, in punycode if need be'
    recordCount: 0
