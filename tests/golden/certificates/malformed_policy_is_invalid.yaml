# A CertificatePolicy with a bad name or a bad issuer is not accepted.
steps:
  - apply:
      CertificatePolicy/rule: {spec: {names: ["a.*.example.com"]}}
    expect:
      says: ["Accepted=False Invalid: spec.names[0]"]
  - apply:
      CertificatePolicy/rule: {spec: {issuerRef: {kind: Isuer, name: acme}}}
    expect:
      says: ['did you mean "Issuer"']
  - apply:
      CertificatePolicy/rule: {spec: {issuerRef: {kind: Issuer}}}
    expect:
      says: ["spec.issuerRef.name: is required"]
