apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../slow-start.yaml]
now: 2030-01-01T12:00:00Z
clusters: {a: {}, b: {}}
addresses: {a: 192.0.2.1, b: 192.0.2.2}
endpoints: {a: {since: 2030-01-01}, b: {since: 2030-01-01}}
cases:
  - name: a recovered cluster gets its traffic back over five minutes
    steps:
      - expect: {targets: {shop.example.com: {a: 100, b: 100}}}
      - {after: 1m, unhealthy: [b], expect: {targets: {shop.example.com: {a: 100}}}}
      - {after: 1m, unhealthy: [], expect: {targets: {shop.example.com: {a: 100, b: 1}}}}
      - {after: 2m, expect: {targets: {shop.example.com: {a: 100, b: 40}}}}
      - {after: 3m, expect: {targets: {shop.example.com: {a: 100, b: 100}}}}

  - name: the share is in proportion to the time since the address was first healthy
    endpoints: {b: {since: 2030-01-01T11:59:00Z}}
    expect: {targets: {shop.example.com: {a: 100, b: 20}}}
