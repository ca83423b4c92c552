# An older zone with its own credentials does not keep a domain from the tenant that has the grant.
flags: {require-domain-grants: true}
steps:
  - apply:
      Namespace/shop: {annotations: {pilotage.dev/domains: shop.org}}
      Cluster/a: {}
      ManagedZone/bank/x-shop-org:
        created: "2001-01-01T00:00:00Z"
        spec: {domainName: x.shop.org, provider: {type: Route53, secretRef: {name: key}}}
      ManagedZone/shop-org: {spec: {domainName: shop.org}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.shop.org}]}
    expect:
      says: [bank/x-shop-org...Refused, "listeners.0.zone: shop.org$"]
