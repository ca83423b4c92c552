apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../maintenance-window.yaml]
clusters:
  a: {labels: {maintenance: early}}
  b: {labels: {maintenance: late}}
  always: {}
cases:
  - name: the gateway leaves half an hour early, and returns at the end
    # This is a Tuesday.
    now: 2030-01-01T01:29:00Z
    steps:
      - expect: {clusters: [a, b, always]}
      - {after: 1m, expect: {clusters: [b, always]}}
      - {after: 2h29m, expect: {clusters: [b, always]}}
      - {after: 1m, expect: {clusters: [a, b, always]}}

  - name: a window can run past midnight
    now: 2030-01-04T01:00:00Z
    expect: {clusters: [a, always]}
