# Spreads all of the tenant's gateways evenly. Each takes the cluster with the fewest older gateways, and stays where it
# is on a tie.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: even-balance
spec:
  targetSelector: {}
  count: 1
  cel:
    score: -size(cluster.gateways)
