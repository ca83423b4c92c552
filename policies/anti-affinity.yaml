# Keeps the gateways in `apart` off each other's clusters. Name them all in `targetRefs` too: the oldest chooses
# freely, and each later one avoids those before it.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: anti-affinity
spec:
  targetRefs: [{name: web}]
  params: {apart: [web, payments]}
  count: 2
  cel:
    filter: '!sets.intersects(cluster.gateways, params.apart)'
