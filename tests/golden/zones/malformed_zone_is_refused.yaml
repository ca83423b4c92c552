# A zone is refused for a bad domain, a missing TSIG Secret, or a field of another provider.
steps:
  - apply:
      ManagedZone/domain: {spec: {domainName: a_b.com}}
      ManagedZone/a-org: {spec: {domainName: a.org, provider: {type: RFC2136}}}
      ManagedZone/b-org: {spec: {domainName: b.org, provider: {awsWeights: true}}}
      ManagedZone/c-org: {spec: {domainName: c.org, issuerRef: {kind: Issuer}}}
    expect:
      says:
        - is not a domain
        - RFC2136 needs a Secret
        - only ExternalDNS has awsWeights
        - "shop/c-org...Refused: spec.issuerRef.name"
