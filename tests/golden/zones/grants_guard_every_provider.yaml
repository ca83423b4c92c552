# With --require-domain-grants, a zone of any provider must lie within its Namespace's grant.
flags: {require-domain-grants: true}
steps:
  - apply:
      Namespace/shop: {annotations: {pilotage.dev/domains: "x.a.org,ab.org"}}
      ManagedZone/a-org: {spec: {domainName: a.org, issuerRef: {kind: Embedded}}}
      ManagedZone/b-org: {spec: {domainName: b.org, provider: {type: RFC2136, secretRef: {name: key}}}}
    expect:
      says: ["a-org...needs the admin's grant", "b-org...needs the admin's grant"]
  - apply:
      Namespace/shop: {annotations: {pilotage.dev/domains: "a.org, B.org"}}
    expect: {never: [Ready=False]}
