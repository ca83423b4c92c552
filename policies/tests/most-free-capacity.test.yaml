apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../most-free-capacity.yaml]
clusters:
  large: {properties: {allocatable-cpu: "640"}}
  medium: {properties: {allocatable-cpu: "320"}}
  small: {properties: {allocatable-cpu: "2"}}
  full: {properties: {allocatable-cpu: "900", free-cpu: "0"}}
  unknown: {}
cases:
  - name: the clusters with cores to spare win
    expect:
      clusters: [large, medium]
      rejected: {full: Filter, unknown: Filter, small: Count}

  - name: the gateway leaves a cluster that fills up, and stays put when it empties again
    steps:
      - expect: {clusters: [large, medium]}
      - clusters:
          medium: {properties: {allocatable-cpu: "320", free-cpu: "0"}}
        expect: {clusters: [large, small]}
      - clusters:
          medium: {properties: {allocatable-cpu: "320", free-cpu: 10m}}
        expect: {clusters: [large, small]}
