# Where a data plane withholds the Gateway's condition over a listener that the hub knows to be faulty, the other hosts
# are published.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: broken, protocol: HTTPS, port: 443, hostname: other.org, tls: {certificateRefs: [{name: absent}]}}
    agents:
      a:
        addresses: [192.0.2.1]
        conditions: {Programmed: False Pending}
        listeners: {broken: {Programmed: False Invalid}}
    expect: {dns: {www.example.com: a=100}, states: {a: Programmed}}
