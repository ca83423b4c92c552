# A hostname that is an IP address, covers a top-level domain or has an overlong label is refused.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: ip, protocol: HTTP, port: 80, hostname: 192.0.2.1}
            - {name: tld, protocol: HTTP, port: 80, hostname: "*.com"}
            - name: long
              protocol: HTTP
              port: 80
              hostname: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com
    expect: {listeners: {ip: UnsupportedValue, tld: UnsupportedValue, long: UnsupportedValue}, hosts: {a: [http]}}
