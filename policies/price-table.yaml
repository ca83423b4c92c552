# The `count` cheapest clusters, by a table of prices for each region that another team keeps. That is a ConfigMap in the
# hub's namespace with the label `pilotage.dev/params: "true"`, whose entry `regions` reads like `{eu-west-1: 0.12}`.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: price-table
spec:
  targetRefs: [{name: web}]
  paramsFrom:
    - {name: prices, configMap: {name: prices, key: regions, shared: true}}
  count: 2
  cel:
    filter: cluster.properties.?region.orValue("") in params.prices
    score: -params.prices[cluster.properties.region]
