# A tenant cannot have a zone for a public suffix.
steps:
  - apply:
      ManagedZone/com: {spec: {domainName: com}}
      ManagedZone/co-uk: {spec: {domainName: co.uk}}
      ManagedZone/github-io: {spec: {domainName: github.io}}
    expect:
      says:
        - shop/com...Refused...public suffix
        - shop/co-uk...Refused...public suffix
        - shop/github-io...Refused...public suffix
