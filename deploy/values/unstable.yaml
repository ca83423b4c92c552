# The next version, beside the stable hub: class pilotage-unstable, namespace pilotage-unstable.
instance: unstable
crds:
  install: false
hub:
  replicas: 1
  # This hub serves only the tenants that ask for it, and only the zones that name it.
  namespaceSelector: pilotage.dev/unstable=true
  namedZonesOnly: true
# Policies are common to both hubs, so only the stable hub's webhook validates them.
webhook:
  enabled: false
