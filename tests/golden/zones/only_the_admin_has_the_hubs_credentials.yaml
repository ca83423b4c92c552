# A tenant's Route53 zone needs its own credentials, and the admin's does not.
steps:
  - apply:
      ManagedZone/a-org: {spec: {domainName: a.org, provider: {type: Route53}}}
      ManagedZone/pilotage-system/b-org: {spec: {domainName: b.org, provider: {type: Route53}}}
      ManagedZone/c-org: {spec: {domainName: c.org, provider: {type: Route53, secretRef: {name: aws}}}}
    expect:
      says: ["shop/a-org...only the admin's zones", b-org...Ready=True, c-org...Ready=True]
