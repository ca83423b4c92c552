# Takes the gateway off a cluster `lead` before its weekly maintenance, and lets it back afterwards. A cluster's
# `maintenance` label names its window. Days count from Sunday as 0, and hours are in UTC.
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: maintenance-window
spec:
  targetRefs: [{name: web}]
  tick: 15m
  params:
    lead: 30m
    windows:
      early: {day: 2, hour: 2, length: 2h}
      late: {day: 4, hour: 22, length: 4h}
  cel:
    variables:
      - name: window
        expression: params.windows[cluster.labels.maintenance]
      # The minutes since the gateway last had to leave, which wrap around at the end of the week.
      - name: elapsed
        expression: >-
          cel.bind(soon, now + duration(params.lead),
            ((soon.getDayOfWeek() + 7 - variables.window.day) * 1440 + (soon.getHours() - variables.window.hour) * 60
              + soon.getMinutes()) % (7 * 1440))
    filter: >-
      !has(cluster.labels.maintenance) ||
        variables.elapsed >= (duration(params.lead) + duration(variables.window.length)).getMinutes()
