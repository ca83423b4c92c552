# Empty, extreme and number-like values pass unchanged through a JSON Patch, a merge patch and CEL.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/json:
        spec:
          jsonPatch:
            - op: add
              path: "/spec/json"
              value:
                - []
                - {}
                - null
                - ""
                - 9223372036854775807
                - -9223372036854775808
                - 9007199254740993
                - 0.1
                - true
                - "007"
                - "null"
                - 'é"'
      TransformPolicy/merge:
        spec:
          mergePatch:
            spec:
              merge:
                - []
                - {}
                - null
                - ""
                - 9223372036854775807
                - -9223372036854775808
                - 9007199254740993
                - 0.1
                - true
                - "007"
                - "null"
                - 'é"'
      TransformPolicy/cel:
        spec:
          cel: {mergePatch: '{"spec": {"cel": params.values}}'}
          params:
            values:
              - []
              - {}
              - null
              - ""
              - 9223372036854775807
              - -9223372036854775808
              - 9007199254740993
              - 0.1
              - true
              - "007"
              - "null"
              - 'é"'
    expect:
      says:
        - "spec.json.0: []$"
        - "spec.merge.1: {}$"
        - "spec.cel.2: null$"
        - "spec.cel.4: 9223372036854775807$"
        - "spec.cel.6: 9007199254740993$"
        - "spec.merge.9: 007$"
