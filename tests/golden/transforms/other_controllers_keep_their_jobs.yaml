# Annotations for cert-manager and ExternalDNS are dropped only where the hub does that job.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations:
          kuadrant.io/placement: name
          cert-manager.io/cluster-issuer: a
          external-dns.alpha.kubernetes.io/target: a
          meta.helm.sh/release-name: a
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
    expect:
      says: [a.objects...cert-manager.io, a.objects...external-dns]
      never: [helm]
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com}}
    expect:
      says: [a.objects...cert-manager.io]
      never: [a.objects...external-dns]
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
    expect: {never: [a.objects...cert-manager.io, a.objects...external-dns]}
  - delete: [ManagedZone/example-com]
    apply:
      Secret/tls: {certificate: {names: [www.example.com]}}
    expect:
      never: [a.objects...cert-manager.io]
      says: [a.objects...external-dns]
