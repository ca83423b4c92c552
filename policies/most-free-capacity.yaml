# Favours the clusters with the most cores to spare: `free-cpu` if a cluster reports that, and otherwise all that it can
# allocate. Always taking the emptiest would send every gateway to one cluster at once, and then on to the next. Here
# each gateway and cluster hash to a fixed number, so a cluster gets gateways in proportion to its cores.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: most-free-capacity
spec:
  targetRefs: [{name: web}]
  # A cluster that has the gateway counts this many times as large, so that a small change moves no traffic.
  params: {stickiness: 1.5}
  count: 2
  cel:
    variables:
      - name: cores
        expression: >-
          quantity(cluster.properties[?"free-cpu"].or(cluster.properties[?"allocatable-cpu"]).orValue("0"))
            .asApproximateFloat()
      - name: lot
        expression: hash([gateway.metadata.namespace, gateway.metadata.name, cluster.name].join("/"))
    filter: variables.cores > 0.0
    score: 'variables.cores * (cluster.placed ? params.stickiness : 1.0) / -math.log(variables.lot)'
