# Transforms that leave a host on no cluster are an error.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      TransformPolicy/change: {spec: {mergePatch: {spec: {listeners: [{name: extra, protocol: HTTP, port: 8080}]}}}}
    expect:
      delivered: []
      held: InvalidResult
      says: [no cluster has a listener for www.example.com]
