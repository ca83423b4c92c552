apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../follow-the-sun.yaml]
clusters:
  tokyo: {properties: {timezone: Asia/Tokyo}}
  berlin: {properties: {timezone: Europe/Berlin}}
  denver: {properties: {timezone: America/Denver}}
  unknown: {}
cases:
  - name: the gateway goes round the world in a day
    now: 2030-01-01T04:00:00Z
    steps:
      - expect: {clusters: [tokyo], scores: {tokyo: 0}}
      - {after: 7h, expect: {clusters: [berlin], scores: {berlin: -1}}}
      - {after: 9h, expect: {clusters: [denver]}}
      - {after: 8h, expect: {clusters: [tokyo]}}

  - name: the distance to the peak wraps around at midnight
    now: 2030-01-01T15:00:00Z
    without: [berlin, denver]
    expect: {clusters: [tokyo], scores: {tokyo: -11}, rejected: {unknown: Filter}}
