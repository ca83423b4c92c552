# A Plugin needs exactly one source, a digest with a URL, and an OCI source for the fields of registries.
steps:
  - apply:
      Plugin/none: {spec: {source: {}}}
      Plugin/url: {spec: {source: {url: "https://example.com/p.wasm"}}}
      Plugin/interval: {spec: {source: {configMap: {name: p}}, interval: "5m"}}
    expect:
      says: [Plugin/shop/none...exactly one of, Plugin/shop/url...spec.digest, Plugin/shop/interval...only source.oci]
