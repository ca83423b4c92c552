# Of a tenant's two zones for one domain, the younger is refused.
steps:
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com}}
      ManagedZone/older: {created: "2020-01-01T00:00:00Z", spec: {domainName: example.com}}
    expect:
      says: [shop/example-com...the older ManagedZone older has this domain]
