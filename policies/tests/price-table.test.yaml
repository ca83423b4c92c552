apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../price-table.yaml]
objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: prices, namespace: pilotage-system, labels: {pilotage.dev/params: "true"}}
    data: {regions: "{eu: 0.12, us: 0.09, ap: 1}"}
clusters:
  eu-1: {properties: {region: eu}}
  us-1: {properties: {region: us}}
  ap-1: {properties: {region: ap}}
  mars-1: {properties: {region: mars}}
cases:
  - name: the gateway follows the table
    steps:
      - expect:
          clusters: [eu-1, us-1]
          scores: {eu-1: -0.12, us-1: -0.09}
          rejected: {mars-1: Filter}
      - patches:
          ConfigMap/prices: {data: {regions: "{eu: 2, us: 0.09, ap: 1}"}}
        expect: {clusters: [ap-1, us-1]}

  - name: a price that is no number holds the gateway
    placed: [eu-1, us-1]
    patches:
      ConfigMap/prices: {data: {regions: "{eu: n/a, us: 0.09, ap: 1}"}}
    expect:
      clusters: [eu-1, us-1]
      failure: {reason: InvalidParams}

  - name: a table that is not offered to tenants holds it too
    placed: [eu-1, us-1]
    patches:
      ConfigMap/prices: {metadata: {labels: null}}
    expect:
      clusters: [eu-1, us-1]
      failure: {reason: MissingReference, message: pilotage.dev/params}
