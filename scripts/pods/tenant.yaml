# A gateway that a plugin places, with its route and its zone.
apiVersion: pilotage.dev/v1alpha1
kind: ManagedZone
metadata: {name: shop}
spec: {domainName: shop.test, ttl: 1}
---
apiVersion: pilotage.dev/v1alpha1
kind: Plugin
metadata: {name: in-regions}
spec:
  source: {configMap: {name: in-regions}}
---
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata: {name: web}
spec:
  targetRefs: [{name: web}]
  plugin: {name: in-regions}
  params: {regions: [eu]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: web}
spec:
  gatewayClassName: pilotage
  listeners: [{name: web, protocol: HTTP, port: 8000, hostname: www.shop.test}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: web}]
  rules: [{backendRefs: [{name: app, port: 8080}]}]
