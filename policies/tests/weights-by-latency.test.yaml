apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../weights-by-latency.yaml]
clusters: {near: {}, far: {}, slow: {}, untimed: {}}
addresses: {near: 192.0.2.1, far: 192.0.2.2, slow: 192.0.2.3, untimed: 192.0.2.4}
endpoints: {near: {latency: 5ms}, far: {latency: 100ms}, slow: {latency: 5s}}
cases:
  - name: shares fall with latency, and never to nothing
    expect: {targets: {shop.example.com: {near: 100, far: 20, slow: 1, untimed: 100}}}

  - name: an unhealthy cluster gets nothing, however near
    unhealthy: [near]
    expect: {targets: {shop.example.com: {far: 20, slow: 1, untimed: 100}}}
