# A data plane can report a route before it serves it, so a new cluster waits for 3 s while another takes the requests.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
    settling: true
    expect: {dns: {www.example.com: a=100}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    settling: true
    expect: {dns: {www.example.com: a=100}, says: ["withheld: Settling"]}
  - restart: true
    settling: true
    expect: {dns: {www.example.com: a=100}}
  - wait: 1s
    settling: true
    expect: {dns: {www.example.com: b=100}, never: [settlingSince]}
