//! What a tenant's view says in place of other tenants' objects: which names and zones the hub refuses the tenant.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Key, RefusedZone, TenantViewStatus};

use crate::catalog::Catalog;
use crate::hostnames::{ClaimRequest, Denial};
use crate::plan::Plan;

impl Catalog {
    /// The hub's verdicts on a tenant's zones, on these hostnames, and on those that these plans of its gateways asked for.
    pub fn verdicts<'a>(
        &self,
        tenant: &str,
        hostnames: &[String],
        plans: impl Iterator<Item = &'a Plan>,
    ) -> TenantViewStatus {
        let (reservations, gateway) = (self.reservations(), Key::new(tenant, ""));
        let ask = |name: &String| {
            let namespaces = BTreeSet::from([tenant.to_owned()]);
            let request = ClaimRequest { name: name.clone(), namespaces, is_served: false, is_guest: false };
            (name.clone(), reservations.deny(&gateway, &request))
        };
        let mut denials: BTreeMap<String, Option<Denial>> = hostnames.iter().map(ask).collect();
        let answers = plans.flat_map(|plan| &plan.targets.requests.names);
        denials.extend(answers.map(|(request, answer)| (request.name.clone(), *answer)));
        let denied =
            |reason| denials.iter().filter(move |(_, denial)| **denial == Some(reason)).map(|(name, _)| name.clone());
        let zones = self.zones().range(Key::new(tenant, "")..).take_while(|(key, _)| key.namespace == tenant);
        let refused = zones.filter_map(|(key, _)| {
            let problem = self.zone_refusal(key)?;
            Some(RefusedZone { name: key.name.clone(), field: problem.field.clone(), message: problem.message.clone() })
        });
        TenantViewStatus {
            owned_names: denied(Denial::OwnedByAnother).collect(),
            claimed_names: denied(Denial::ClaimedByAnother).collect(),
            refused_zones: refused.collect(),
            ..TenantViewStatus::default()
        }
    }
}
