# A probe prefers HTTPS, takes its port from the listener as each cluster has it, and obeys the check's own port and
# protocol.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80, hostname: www.example.com}
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      TransformPolicy/change:
        spec:
          clusterSelector: {matchLabels: {name: b}}
          jsonPatch: [{op: replace, path: "/spec/listeners/1/port", value: 8443}]
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      says: ["GET https://192.0.2.1:443/", "GET https://192.0.2.2:8443/"]
  - patch:
      DNSHealthCheck/check: {spec: {protocol: HTTP}}
    expect:
      says: ["GET http://192.0.2.2:80/"]
  - patch:
      DNSHealthCheck/check: {spec: {port: 9000, interval: "5s", timeout: "1s"}}
    expect:
      says: ["GET http://192.0.2.2:9000/ every 5000 ms, within 1000 ms"]
