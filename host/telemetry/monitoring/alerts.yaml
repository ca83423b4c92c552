# Prometheus alert rules. An install is told from another by the label `namespace` of its scrape targets.
groups:
  - name: pilotage-hub
    rules:
      - alert: PilotageHubAbsent
        expr: absent(pilotage_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No hub is being scraped
          description: Gateways keep serving, but nothing moves or fails over, and embedded DNS may be down. Look at the hub's Pods.
      - alert: PilotageNoLeader
        expr: max by (namespace) (pilotage_leader) == 0 unless max by (namespace) (pilotage_standing_back) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of the hub leads
          description: Nothing moves or fails over. The hub's log says which Lease or list it cannot get.
      - alert: PilotageStandingBack
        expr: max by (namespace) (pilotage_standing_back) == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Another install has this hub's controller name
          description: Give this install another controller name, or remove it. Its /readyz names the other.
      - alert: PilotageCacheStale
        expr: pilotage_lost_watches > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A replica cannot follow the API server
          description: It answers DNS and the webhook from what it last knew. Its log names the kinds.
      - alert: PilotageGatewaysUnserved
        expr: sum by (namespace) (pilotage_unserved_gateways) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Gateways are served by no cluster
          description: Run `pilotage status -A` to see which, and what their clusters lack.
      - alert: PilotageGatewaysHeld
        expr: sum by (namespace, reason) (pilotage_held_gateways) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Gateways are held at their last good result
          description: Run `pilotage status -A` to see which, and by which policy.
      - alert: PilotageReconcilesFailing
        expr: sum by (namespace, kind) (rate(pilotage_reconciles_total{result="error"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The hub keeps failing on objects of one kind
          description: The leader's log has each object and its error.
      - alert: PilotageQueueBacklog
        expr: min_over_time(pilotage_queue_depth[10m]) > 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Work waits in one of the hub's queues
          description: Look at the API server's latency, the hub's CPU limit and the number of slow tenants.
      - alert: PilotageAgentsSilent
        expr: max by (namespace) (pilotage_clusters{state="silent"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Agents have stopped reporting
          description: Their clusters take no new gateways. Run `pilotage cluster list -A` to see which.
      - alert: PilotageSyncLagging
        expr: max by (namespace) (pilotage_oldest_unsynced_delivery_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A cluster has not taken up a change
          description: Run `pilotage status -A`, and look at the agents of the clusters that are pending.
      - alert: PilotageProviderFailing
        expr: sum by (namespace, provider) (rate(pilotage_provider_calls_total{result="error"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Calls to a DNS provider keep failing
          description: Its zones do not follow failovers. Run `kubectl get managedzones -A` to see which.
      - alert: PilotageProbesUnsent
        expr: sum by (namespace) (rate(pilotage_probes_total{result="unsent"}[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The hub is out of file descriptors for its probes
          description: Raise its limit on open files, or lower --max-probes.
      - alert: PilotageCertificateExpiring
        expr: min by (namespace, source) (pilotage_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A gateway's certificate runs out within a week
          description: If the source is issued, its issuer has failed to renew it. If it is own, the tenant must replace the Secret.
  - name: pilotage-agent
    rules:
      - alert: PilotageAgentCannotReachHub
        expr: pilotage_agent_hub_reachable == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: An agent cannot reach its hub
          description: The cluster keeps what it has. If the agent's log says that it is refused, register the cluster again.
      - alert: PilotageAgentCannotApply
        expr: pilotage_agent_objects{state="unapplied"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: An agent cannot apply all that it was sent
          description: The status of its Deliveries on the hub names each object and the reason.
