# A zone that is served keeps its domain against an older one, and against the admin's.
steps:
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com}}
  - apply:
      ManagedZone/bank/example-com: {created: "2020-01-01T00:00:00Z", spec: {domainName: example.com}}
      ManagedZone/pilotage-system/sub-example-com: {spec: {domainName: sub.example.com}}
    expect:
      says: [shop/example-com...Ready=True, bank/example-com...Refused, is in a zone that a tenant is served]
