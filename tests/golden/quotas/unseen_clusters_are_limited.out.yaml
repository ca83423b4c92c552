# The state after step 1.
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
problems:
  - "error: Secret/shop/b: a tenant can have 1 clusters whose agent has never called (--max-unseen-clusters); start their agents, or remove some"
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
problems: null
