# The state after step 1.
statuses:
  CertificatePolicy/shop/rule:
    conditions:
      - 'Accepted=False Invalid: spec.names[0]: "a.*.example.com" is not a DNS name; only its whole first label can be *'
    controllerName: kuadrant.io/traffic-controller
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
---
# What step 2 changes. Null stands for a field that is gone.
statuses:
  CertificatePolicy/shop/rule:
    conditions:
      - 'Accepted=False Invalid: spec.issuerRef.kind: must be Embedded, Issuer or ClusterIssuer, not "Isuer"; did you mean "Issuer"? [generation 2]'
---
# What step 3 changes. Null stands for a field that is gone.
statuses:
  CertificatePolicy/shop/rule:
    conditions: ["Accepted=False Invalid: spec.issuerRef.name: is required, unless kind is Embedded [generation 3]"]
