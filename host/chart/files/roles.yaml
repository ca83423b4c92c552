# The rules of each ClusterRole. `attached` and `attachedStatus` list a role's verbs on each kind in the
# value attachedKinds, and on that kind's status.

# The hub's role. The template adds the rules that name an object of the release.
hub:
  attached: &read [get, list, watch]
  attachedStatus: [patch]
  rules:
    # Mailboxes are namespaces, and hold copies of Secrets.
    - apiGroups: [""]
      resources: [namespaces, secrets]
      verbs: &manage [get, list, watch, create, update, patch, delete]
    - apiGroups: [""]
      resources: [configmaps]
      verbs: *read
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
    # Tenants' probes and downloads must not reach the addresses of these.
    - &network
      apiGroups: [""]
      resources: [nodes, pods, services]
      verbs: [list, watch]
    - &ranges
      apiGroups: [networking.k8s.io]
      resources: [servicecidrs]
      verbs: [list, watch]
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      verbs: [get, list, watch, create, patch]
    - apiGroups: [rbac.authorization.k8s.io]
      resources: [rolebindings]
      verbs: *manage
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gatewayclasses, gateways]
      verbs: &mark [get, list, watch, patch]
    - apiGroups: [gateway.networking.k8s.io]
      resources: [listenersets, httproutes, grpcroutes, referencegrants]
      verbs: *read
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gatewayclasses/status, gateways/status, listenersets/status, httproutes/status, grpcroutes/status]
      verbs: [patch]
    - apiGroups: [kuadrant.io]
      resources: &kuadrant [ratelimitpolicies, authpolicies]
      verbs: *read
    - apiGroups: [kuadrant.io]
      resources: [ratelimitpolicies/status, authpolicies/status]
      verbs: [patch]
    - apiGroups: [pilotage.dev]
      resources: [placementpolicies, transformpolicies, certificatepolicies, dnshealthchecks, rolloutpolicies, plugins]
      verbs: *read
    - apiGroups: [pilotage.dev]
      resources: [managedzones]
      verbs: *mark
    - apiGroups: [pilotage.dev]
      resources: &results [gatewayplacements, deliveries, deliveryparts, dnsrecords, clusterdecisions, zonecopies, probesets]
      verbs: *manage
    - apiGroups: [pilotage.dev]
      resources: [tenantviews]
      verbs: [get, list, watch, delete]
    - apiGroups: [multicluster.x-k8s.io]
      resources: [clusterprofiles]
      verbs: *read
    - apiGroups: [multicluster.x-k8s.io]
      resources: [placementdecisions]
      verbs: *manage
    - apiGroups: [pilotage.dev]
      resources:
        - placementpolicies/status
        - transformpolicies/status
        - certificatepolicies/status
        - dnshealthchecks/status
        - rolloutpolicies/status
        - plugins/status
        - managedzones/status
        - gatewayplacements/status
        - dnsrecords/status
        - tenantviews/status
      verbs: [patch]
    - apiGroups: [cert-manager.io]
      resources: [certificates]
      verbs: *manage
    - apiGroups: [externaldns.k8s.io]
      resources: [dnsendpoints]
      verbs: *manage

# An agent's role on the hub. The hub binds it within the agent's mailbox.
mailbox:
  rules:
    # The role is bound within the mailbox, so this allows reading only that Namespace.
    - apiGroups: [""]
      resources: [namespaces]
      verbs: [get]
    - apiGroups: [""]
      resources: [secrets]
      verbs: *read
    - apiGroups: [pilotage.dev]
      resources: [deliveries, deliveryparts, zonecopies, probesets]
      verbs: *read
    - apiGroups: [pilotage.dev]
      resources: [deliveries/status]
      verbs: [patch]
    - apiGroups: [pilotage.dev]
      resources: [zonecopies/status, probesets/status]
      verbs: [patch]
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      resourceNames: [pilotage-agent]
      verbs: [get, list, watch, patch]

# An agent's role in its own cluster.
agent:
  attached: &apply [get, list, watch, create, patch, delete]
  rules:
    - apiGroups: [""]
      resources: [secrets, configmaps]
      verbs: *apply
    - apiGroups: [""]
      resources: [namespaces]
      verbs: [get, list, watch, create]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gateways, listenersets, httproutes, grpcroutes, referencegrants]
      verbs: *apply
    # The agent reports on Nodes and Services, and keeps tenants' probes away from the cluster's own addresses.
    - *network
    - *ranges
    # A cluster gets no traffic until the Services of its delivered routes are ready.
    - apiGroups: [discovery.k8s.io]
      resources: [endpointslices]
      verbs: [list]
    # The agent refuses a Gateway whose class the cluster lacks, and reports the classes as a property.
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gatewayclasses]
      verbs: [get, list, watch]
    - apiGroups: [kuadrant.io]
      resources: *kuadrant
      verbs: *apply
    - apiGroups: [limitador.kuadrant.io]
      resources: [limitadors]
      verbs: *mark
    - apiGroups: [networking.k8s.io]
      resources: [ingresses, ingressclasses]
      verbs: *apply
    - apiGroups: [networking.k8s.io]
      resources: [ingresses/status]
      verbs: [patch]

# The admin's role, to bind cluster-wide. It can add tenants, classes and shared objects, and run `pilotage check`.
platform-admin:
  attached: *manage
  rules:
    - apiGroups: [""]
      resources: [namespaces, secrets, configmaps, serviceaccounts]
      verbs: *manage
    - &tokens
      apiGroups: [""]
      resources: [serviceaccounts/token]
      verbs: [create]
    - &accounts
      apiGroups: [rbac.authorization.k8s.io]
      resources: [roles, rolebindings]
      verbs: *manage
    - &events
      apiGroups: [""]
      resources: [events]
      verbs: *read
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gatewayclasses, gateways, listenersets, httproutes, grpcroutes, referencegrants]
      verbs: *manage
    - &limits
      apiGroups: [kuadrant.io]
      resources: *kuadrant
      verbs: *manage
    - &policies
      apiGroups: [pilotage.dev]
      resources: [placementpolicies, transformpolicies, certificatepolicies, dnshealthchecks, rolloutpolicies, plugins, managedzones]
      verbs: *manage
    - apiGroups: [pilotage.dev]
      resources: *results
      verbs: *read
    - &views
      apiGroups: [pilotage.dev]
      resources: [tenantviews]
      verbs: [get, create, delete]
    - &multicluster
      apiGroups: [multicluster.x-k8s.io]
      resources: [clusterprofiles, placementdecisions]
      verbs: *read
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      verbs: *read
    - apiGroups: [apps]
      resources: [deployments]
      verbs: [get, list]
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions]
      verbs: [get]
    - apiGroups: [rbac.authorization.k8s.io]
      resources: [clusterroles]
      verbs: [get]
    - apiGroups: [admissionregistration.k8s.io]
      resources: [validatingwebhookconfigurations]
      verbs: [get]
    - apiGroups: [authorization.k8s.io]
      resources: [subjectaccessreviews]
      verbs: [create]

# A role to bind within a tenant's namespace. It manages the tenant's gateways, policies, zones, keys and clusters.
gateway-admin:
  attached: *manage
  rules:
    - apiGroups: [""]
      resources: [secrets, configmaps, serviceaccounts]
      verbs: *manage
    # `pilotage cluster register` makes the agent's account.
    - *tokens
    - *accounts
    - *events
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gateways, listenersets, httproutes, grpcroutes, referencegrants]
      verbs: *manage
    - *limits
    - *policies
    - &outcomes
      apiGroups: [pilotage.dev]
      resources: [gatewayplacements, dnsrecords, clusterdecisions]
      verbs: *read
    # The CLI asks through these for the shared objects that the tenant's plans depend on.
    - *views
    - *multicluster

# A role to bind within a team's namespace. It manages the team's hosts and routes. It has no access to Secrets,
# because a Secret can register a cluster.
application-developer:
  attached: *manage
  rules:
    - apiGroups: [gateway.networking.k8s.io]
      resources: [listenersets, httproutes, grpcroutes]
      verbs: *manage
    - *limits
    - apiGroups: [gateway.networking.k8s.io]
      resources: [gateways]
      verbs: *read
    - *outcomes
    - *events
