# With --named-zones-only, the hub serves its admin's zones and those that name it, and no others.
flags: {named-zones-only: true}
steps:
  - apply:
      ManagedZone/pilotage-system/a-org: {spec: {domainName: a.org}}
      ManagedZone/b-org: {spec: {domainName: b.org}}
      ManagedZone/c-org: {spec: {domainName: c.org, controllerName: kuadrant.io/traffic-controller}}
      ManagedZone/pilotage-system/d-org: {spec: {domainName: d.org, controllerName: example.com/other}}
    expect:
      says: [a-org...Ready=True, c-org...Ready=True]
      never: [b-org, d-org]
