apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../hold-down.yaml]
now: 2030-01-01T12:00:00Z
clusters: {a: {}, b: {}}
addresses: {a: 192.0.2.1, b: 192.0.2.2}
cases:
  - name: a cluster returns at once from one failure, and after a quarter of an hour from two
    steps:
      - expect: {targets: {shop.example.com: {a: 100, b: 100}}}
      - {after: 1m, unhealthy: [b]}
      - {after: 1m, unhealthy: [], expect: {targets: {shop.example.com: {a: 100, b: 100}}}}
      - {after: 1m, unhealthy: [b]}
      - {after: 1m, unhealthy: [], expect: {targets: {shop.example.com: {a: 100}}}}
      - {after: 14m, expect: {targets: {shop.example.com: {a: 100}}}}
      - {after: 1m, expect: {targets: {shop.example.com: {a: 100, b: 100}}}}

  - name: a flapping cluster still serves when no other can
    endpoints: {b: {flaps: 9}}
    unhealthy: [a]
    expect: {targets: {shop.example.com: {b: 1}}}
