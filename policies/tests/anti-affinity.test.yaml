apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../anti-affinity.yaml]
clusters:
  a: {gateways: [payments]}
  b: {gateways: [blog]}
  c: {}
cases:
  - name: only the listed gateways are avoided
    expect:
      clusters: [b, c]
      rejected: {a: 'cluster.gateways is ["payments"]'}

  - name: the gateway gives way when an older one moves in
    placed: [a, b]
    expect: {clusters: [b, c], draining: [a]}
