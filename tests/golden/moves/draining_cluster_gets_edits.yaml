# A cluster that drains still gets the Gateway's edits.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web:
        annotations: {kuadrant.io/placement: name=b}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    expect: {hosts: {a: [http, www.example.com], b: [http, www.example.com]}}
