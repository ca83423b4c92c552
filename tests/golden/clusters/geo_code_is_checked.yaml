# A geo code that is unknown or ambiguous gets a warning, and a sound one gets none.
steps:
  - apply:
      Cluster/uk: {labels: {kuadrant.io/lb-attribute-geo-code: UK}}
      Cluster/na: {labels: {kuadrant.io/lb-attribute-geo-code: na}}
      Cluster/gb: {labels: {kuadrant.io/lb-attribute-geo-code: GB}}
      Cluster/eu: {labels: {kuadrant.io/lb-attribute-geo-code: geo-eu}}
    expect:
      says: ['"UK" is ignored', write GEO-NA or COUNTRY-NA]
      never: [Secret/shop/gb, Secret/shop/eu]
