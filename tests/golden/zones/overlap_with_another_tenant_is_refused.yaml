# A zone above, at or below another tenant's older zone is refused, and that tenant is not named.
steps:
  - apply:
      ManagedZone/bank/x-bank-com: {created: "2020-01-01T00:00:00Z", spec: {domainName: x.bank.com}}
      ManagedZone/bank-com: {spec: {domainName: bank.com}}
      ManagedZone/x-bank-com: {spec: {domainName: x.bank.com}}
      ManagedZone/y-x-bank-com: {spec: {domainName: y.x.bank.com}}
    expect:
      says:
        - shop/bank-com...overlaps a zone of another tenant
        - shop/x-bank-com...overlaps a zone of another tenant
        - shop/y-x-bank-com...overlaps a zone of another tenant
        - bank/x-bank-com...Ready=True
      never: [conditions...bank/]
