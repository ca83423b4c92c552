# A domain that is granted to another tenant can be neither a zone nor a host of this one.
steps:
  - apply:
      Namespace/bank: {annotations: {pilotage.dev/domains: "bank.example.com, bank.org"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      ManagedZone/bank-org: {spec: {domainName: bank.org}}
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: x.bank.example.com}]}
    expect:
      says:
        - bank.org is granted to another tenant
        - "gets no DNS record: x.bank.example.com is granted to another tenant"
