# `pilotage manifests` reads this file and its schema too.

# hub, or agent in a workload cluster.
role: hub
# Tells several hubs on one cluster apart. NAME gives the controller name kuadrant.io/traffic-controller/NAME,
# and objects named pilotage-NAME. Each needs a namespace of its own.
instance: ""

# Without a tag or digest, the chart's version is the tag.
image: localhost/pilotage
imagePullPolicy: IfNotPresent
# Names of Secrets.
imagePullSecrets: []

# json or text.
logFormat: json
# Where to send traces, by OTLP over HTTP.
otlpEndpoint: ""
# "[::]" on an IPv6 cluster.
listenAddress: 0.0.0.0
# Further kinds of policy that follow a gateway, as Kind.version.group/plural. Give the hub and its agents the same.
attachedKinds: []
# For instance, the cloud identity that the admin's Route53 zones use.
serviceAccountAnnotations: {}

pod:
  annotations: {}
  labels: {}
  env: []
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    seccompProfile:
      type: RuntimeDefault

crds:
  # They are upgraded with the release, and stay when it is uninstalled. Of several hubs, one installs them.
  install: true

gatewayClass:
  # The class is named pilotage, or pilotage-NAME.
  create: true
  # downstreamClass, downstreamNamespace, listenerSets, ingressClass.
  parameters: {}

hub:
  replicas: 2
  # How long a Pod that is told to stop still answers DNS and the webhook, while the Services let go of it.
  linger: 5s
  # The namespace of the shared clusters, such as Argo CD's. Empty is the hub's own.
  clusterNamespace: ""
  # Label selectors that narrow what this hub takes, as in env=prod.
  gatewaySelector: ""
  namespaceSelector: ""
  # Serve a tenant's zone only if it names this hub. Set it for all but one hub on a cluster.
  namedZonesOnly: false
  # Whether tenants may register clusters of their own.
  tenantClusters: true
  # Tenants use the embedded name server, the embedded CA and ExternalDNS only within their Namespace's pilotage.dev/domains.
  requireDomainGrants: true
  # Further flags of `pilotage hub`.
  extraArgs: []
  resources:
    requests:
      cpu: 100m
      memory: 128Mi
    limits:
      # Compiling one plugin may take 1Gi, and two compile at once.
      memory: 3Gi

plugins:
  # The prefixes that plugins may come from. Empty is any.
  allowedRegistries: []
  # cosign keys, as PEM. With any, only plugins that one of them has signed are loaded.
  publicKeys: []
  # A CA for private registries, as PEM.
  registryCA: ""
  # The size of each replica's cache volume. Keep it above --plugin-cache-size.
  cacheVolumeSize: 2Gi

dns:
  # The embedded name server.
  enabled: true
  # The hostnames by which the world reaches it.
  nameServers: []
  # The IP addresses by which the world reaches it, for the name servers that lie in their own zone.
  addresses: []
  # LoadBalancer lets the world reach it.
  serviceType: ClusterIP
  serviceAnnotations: {}

webhook:
  enabled: true

agent:
  # The Secret that `pilotage cluster register --credentials-only` made. The agent's objects get its name.
  credentials: ""
  # Further flags of `pilotage agent`.
  extraArgs: []
  resources:
    requests:
      cpu: 10m
      memory: 32Mi
    limits:
      memory: 256Mi

monitoring:
  # A ServiceMonitor and a PrometheusRule, for the Prometheus operator.
  serviceMonitor: false
  alerts: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # Labels by which Prometheus selects the first two.
  labels: {}
