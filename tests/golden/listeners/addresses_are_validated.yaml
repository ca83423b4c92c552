# A Gateway's addresses must be what their types say, and each listed once.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          addresses:
            - {value: lb.example.com}
            - {type: Hostname, value: Not A Host}
            - {value: 192.0.2.1}
            - {value: 192.0.2.1}
    expect:
      held: InvalidGateway
      says: [is not an IP address, is not a hostname, is listed twice]
