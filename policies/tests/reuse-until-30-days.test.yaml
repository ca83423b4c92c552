apiVersion: test.pilotage.dev/v1
kind: PolicyTest
files: [web.yaml, ../reuse-until-30-days.yaml]
clusters: {eu-1: {}}
certificates:
  bought: {dnsNames: ["*.example.com"], notAfter: 2030-03-31, keyType: RSA}
cases:
  - name: a certificate is used while it has more than 30 days left
    now: 2030-02-28T23:30:00Z
    expect:
      certificates:
        shop: {secret: bought, keyType: RSA}
        api: {dnsNames: [v1.api.example.com], issuerRef: {kind: Embedded}}

  - name: after that one is issued
    now: 2030-03-01
    expect:
      certificates:
        shop: {dnsNames: [shop.example.com], issuerRef: {kind: Embedded}}
