# The state after step 1.
gateways: {shop/web: {skipped: its class does not exist}}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
