apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../even-balance.yaml]
clusters:
  a: {gateways: [blog, wiki]}
  b: {gateways: [shop]}
  c: {gateways: [mail, news]}
cases:
  - name: the emptiest cluster wins
    expect: {clusters: [b], scores: {b: -1}}

  - name: a tie moves nothing
    placed: [c]
    clusters:
      b: {gateways: [docs, shop]}
    expect: {clusters: [c]}
