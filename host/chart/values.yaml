# `pilotage manifests` reads this file and its schema too.

# What to install: hub, or agent in a workload cluster.
role: hub
# A name that tells several hubs on one cluster apart. With NAME, the controller name is
# kuadrant.io/traffic-controller/NAME and the objects are named pilotage-NAME. Each hub needs its own namespace.
instance: ""

# The image to run. If it has no tag or digest, the chart's version is used as the tag.
image: localhost/pilotage
imagePullPolicy: IfNotPresent
# The names of the Secrets with which to pull the image.
imagePullSecrets: []

# The format of log lines: json or text.
logFormat: json
# Where to send traces, by OTLP over HTTP.
otlpEndpoint: ""
# The address that the Pods listen on: 0.0.0.0, "[::]", or empty for every family that the Pod has.
listenAddress: ""
# Further kinds of policy to deliver with a gateway, as Kind.version.group/plural.
# The hub and its agents need the same list.
attachedKinds: []
# Annotations for the ServiceAccount, such as the cloud identity that the admin's Route53 zones use.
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
  # The image's user is 65532. Any other works too, so a platform such as OpenShift can assign its own.
  securityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault

crds:
  # Whether to install the CRDs. They are upgraded with the release, and stay when it is uninstalled.
  # With several hubs on one cluster, only one should install them.
  install: true

gatewayClass:
  # Whether to create the GatewayClass. It is named pilotage, or pilotage-NAME for an instance.
  create: true
  # The class's parameters: downstreamClass, downstreamNamespace, listenerSets, routes and ingressClass.
  parameters: {}

hub:
  replicas: 2
  # How long a terminating Pod keeps answering DNS and the webhook, while it is removed from the Services.
  linger: 5s
  # The namespace of the shared clusters, such as Argo CD's. If empty, the hub's own namespace is used.
  clusterNamespace: ""
  # Label selectors that limit which Gateways and tenant namespaces this hub serves, as in env=prod.
  gatewaySelector: ""
  namespaceSelector: ""
  # Whether to serve a tenant's zone only if it names this hub. Set this for all but one hub on a cluster.
  namedZonesOnly: false
  # Whether tenants may register clusters of their own.
  tenantClusters: true
  # Whether tenants may use the embedded name server, the embedded CA and ExternalDNS only for the domains in
  # their Namespace's pilotage.dev/domains.
  requireDomainGrants: true
  # Further flags of `pilotage hub`.
  extraArgs: []
  resources:
    requests:
      cpu: 100m
      memory: 128Mi
    limits:
      # Two compilations of plugins may take 1Gi each, and 16 calls 64Mi each. That leaves 1Gi for the hub itself.
      memory: 4Gi

plugins:
  # The registry prefixes that plugins may come from. An empty list allows any source.
  allowedRegistries: []
  # cosign public keys, as PEM. If there are any, a plugin is loaded only if one of them has signed it.
  publicKeys: []
  # A CA for private registries, as PEM.
  registryCA: ""
  # The size of each replica's cache volume. Keep it above --plugin-cache-size.
  cacheVolumeSize: 2Gi
  # A PersistentVolumeClaim to keep the cache in instead, so that new Pods need no registry. All replicas mount it.
  cacheClaim: ""

dns:
  # Whether to run the embedded name server.
  enabled: true
  # The public hostnames of the name server.
  nameServers: []
  # The public IP addresses of the name server. They are published for any of its hostnames that lies in a zone
  # that it serves.
  addresses: []
  # The type of the name server's Service. Use LoadBalancer to make it public.
  serviceType: ClusterIP
  serviceAnnotations: {}

webhook:
  enabled: true
  # The port that the Pods listen on. A private GKE cluster's API server reaches only 443 and 10250 by default.
  port: 9443

networkPolicy:
  # Whether to create a NetworkPolicy that opens only the ports of DNS, the webhook and the metrics.
  enabled: false
  # Who may read the metrics, as the `from` of a rule. An empty list allows anyone.
  metricsFrom: []
  # Rules for outgoing connections. An empty list allows all of them.
  egress: []

agent:
  # The Secret that `pilotage cluster register --credentials-only` made.
  # The agent's objects are named after this Secret.
  credentials: ""
  dns:
    # Whether the agent of a shared cluster is a name server of the Embedded zones.
    enabled: false
    # Its public IP addresses, or its hostname. If empty, those of the Service's load balancer are used.
    addresses: []
    serviceType: LoadBalancer
    serviceAnnotations: {}
  # Further flags of `pilotage agent`.
  extraArgs: []
  resources:
    requests:
      cpu: 10m
      memory: 32Mi
    limits:
      memory: 256Mi

monitoring:
  # Whether to create a ServiceMonitor and a PrometheusRule, for the Prometheus operator.
  serviceMonitor: false
  alerts: false
  # Whether to create a ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # The labels by which Prometheus selects the ServiceMonitor and the PrometheusRule.
  labels: {}
