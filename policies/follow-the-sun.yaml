# Keeps the gateway on the `count` clusters where it is nearest to the `peak` hour, by their `timezone` property. A
# cluster sets that in its ConfigMap `pilotage-properties`, as in `timezone: Asia/Tokyo`.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: follow-the-sun
spec:
  targetRefs: [{name: web}]
  tick: 1h
  params: {peak: 13}
  count: 1
  cel:
    variables:
      - name: hours
        expression: math.abs(now.getHours(cluster.properties.timezone) - params.peak)
    filter: has(cluster.properties.timezone)
    score: -math.least(variables.hours, 24 - variables.hours)
