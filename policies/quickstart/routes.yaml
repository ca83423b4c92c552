# A cluster gets traffic for this route once the Service has a ready endpoint there.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
spec:
  parentRefs: [{name: web}]
  rules:
    - backendRefs: [{name: shop, port: 8080}]
