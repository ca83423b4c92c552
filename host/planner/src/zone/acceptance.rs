//! Decides which zones are accepted. Conflicts between tenants are settled here, once for all gateways.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, ProviderKind};
use pilotage_model::StatusExt;
use pilotage_model::hostname::suffixes;
use serde_json::Value;

use super::tenant::{NamespaceRights, Tenancy, TenantZones};
use super::{ByDomain, Zone};
use crate::hostnames::DomainOwners;
use crate::problem::{Problem, ProblemExt};
use crate::settings::Settings;
use crate::stored::Stored;

/// Whether a zone's status says that its provider serves it. Only the hub writes that status.
pub(crate) fn is_served(status: &Value) -> bool {
    status["id"].is_string() && !status.has_reason("Refused")
}

/// The accepted and the refused zones.
#[derive(Default)]
pub(crate) struct Zones {
    pub(crate) refusals: HashMap<Key, Problem>,
    by_namespace: HashMap<String, Arc<ByDomain>>,
    pub(crate) by_domain: ByDomain,
    /// For each domain above a tenant's zone, up to two tenants with a zone below it. Two are enough to find one that
    /// is not the asker.
    tenants_below: HashMap<String, Vec<String>>,
    granted_to_others: HashMap<String, Vec<String>>,
    pub(crate) owners: Arc<DomainOwners>,
}

impl Zones {
    /// Judges every zone in order of precedence: the admin's first, then those that are served, then the oldest.
    pub(crate) fn settle(
        stored: &BTreeMap<Key, Stored<Result<Arc<Zone>, Problem>>>,
        grants: &HashMap<String, Vec<String>>,
        settings: &Settings,
        rights: impl Fn(&str) -> NamespaceRights,
    ) -> Self {
        let (mut zones, mut owners) = (Self::default(), DomainOwners::new(&settings.hub_namespace, grants));
        let mut in_order: Vec<_> =
            stored.iter().map(|(key, stored)| (key, stored, is_served(&stored.status))).collect();
        in_order.sort_by_key(|(key, stored, is_served)| {
            (key.namespace != settings.hub_namespace, !is_served, stored.meta.created.is_none(), stored.meta.created)
        });
        let of_tenants =
            in_order.iter().filter(|(key, _, is_served)| *is_served && key.namespace != settings.hub_namespace);
        let live: HashSet<&str> =
            of_tenants.filter_map(|(_, stored, _)| Some(stored.item.as_ref().ok()?.domain())).collect();
        for (key, stored, is_served) in in_order {
            let tenant = zones.tenant_zones(&key.namespace, settings, rights(&key.namespace));
            let verdict = stored.item.clone().and_then(|zone| {
                let judged = match tenant.is_admin {
                    true if !is_served && suffixes(zone.domain()).any(|domain| live.contains(domain)) => Err((
                        "spec.domainName",
                        format!("{} is in a zone that a tenant is served; delete that one first", zone.domain()),
                    )),
                    _ => zones.judge(&zone, &tenant, &owners),
                };
                let fault =
                    judged.err().map(|(field, why)| ObjectId::new(Kind::ManagedZone, key.clone()).error(field, why));
                let is_revoked =
                    tenant.rights.tenancy == Tenancy::Revoked && tenant.shared_above(zone.domain()).is_some();
                let may_stay =
                    is_served && !stored.meta.deleting && !is_revoked && !zones.by_domain.contains_key(zone.domain());
                match zone.fault.clone().or(fault) {
                    None => Ok(zone),
                    Some(fault) if may_stay => Ok(Arc::new(Zone { fault: Some(fault), ..Zone::clone(&zone) })),
                    Some(fault) => Err(fault),
                }
            });
            // `tenant` shares the maps that are about to change, so keeping it would make each change copy them.
            let is_admin = tenant.is_admin;
            drop(tenant);
            match verdict {
                Ok(zone) => zones.accept(zone, is_admin, &mut owners),
                Err(problem) => {
                    zones.refusals.insert(key.clone(), problem);
                }
            }
        }
        Self { owners: Arc::new(owners), ..zones }
    }

    pub(crate) fn tenant_zones(&self, namespace: &str, settings: &Settings, rights: NamespaceRights) -> TenantZones {
        let of = |namespace: &str| self.by_namespace.get(namespace).cloned().unwrap_or_default();
        TenantZones {
            namespace: namespace.to_owned(),
            is_admin: namespace == settings.hub_namespace,
            rights,
            own: of(namespace),
            shared: of(&settings.hub_namespace),
            granted_to_others: self.granted_to_others.get(namespace).cloned().unwrap_or_default(),
            kept: BTreeSet::new(),
        }
    }

    /// Checks a zone against those accepted so far. An error has the field and a message, which never names another
    /// tenant.
    fn judge(&self, zone: &Zone, tenant: &TenantZones, owners: &DomainOwners) -> Result<(), (&'static str, String)> {
        let (domain, provider) = (zone.domain(), &zone.spec.provider);
        let refuse = |message: String| Err(("spec.domainName", message));
        if let Some(twin) = tenant.own.get(domain) {
            return refuse(format!("the older ManagedZone {} has this domain; delete one of them", twin.key.name));
        }
        if tenant.is_admin {
            return Ok(());
        }
        if psl::domain_str(domain).is_none() {
            return refuse(format!("{domain} is a public suffix; use a domain below it"));
        }
        if let Some(Err(message)) = tenant.shared_above(domain).map(|shared| tenant.check_shared(domain, shared)) {
            return refuse(message);
        }
        let above = suffixes(domain).filter_map(|domain| self.by_domain.get(domain));
        let above = above.filter(|above| !tenant.shared.contains_key(above.domain()));
        let below = self.tenants_below.get(domain).into_iter().flatten();
        if above.map(|above| &above.key.namespace).chain(below).any(|other| *other != tenant.namespace) {
            return refuse(format!("{domain} overlaps a zone of another tenant; choose another domain"));
        }
        if provider.kind == ProviderKind::Route53 && provider.secret_ref.is_none() {
            let message = "is required: only the admin's zones can use the hub's own credentials";
            return Err(("spec.provider.secretRef", message.into()));
        }
        // Credentials for a provider prove nothing: anyone can run a name server for any domain.
        if !tenant.is_granted(domain) {
            return refuse(tenant.needs_grant(domain, &format!("the provider {:?}", provider.kind)));
        }
        if owners.is_granted_to_others(&tenant.namespace, domain) {
            return refuse(format!("{domain} is granted to another tenant; choose another domain"));
        }
        Ok(())
    }

    fn accept(&mut self, zone: Arc<Zone>, is_admin: bool, owners: &mut DomainOwners) {
        let namespace = &zone.key.namespace;
        if !is_admin {
            for above in suffixes(zone.domain()).skip(1) {
                let tenants = self.tenants_below.entry(above.to_owned()).or_default();
                if tenants.len() < 2 && !tenants.contains(namespace) {
                    tenants.push(namespace.clone());
                }
            }
            let granted_to_others = owners.granted_to_others(namespace, zone.domain());
            self.granted_to_others.entry(namespace.clone()).or_default().extend(granted_to_others);
        }
        owners.add_zone(zone.domain(), namespace);
        Arc::make_mut(self.by_namespace.entry(namespace.clone()).or_default())
            .insert(zone.domain().to_owned(), zone.clone());
        self.by_domain.insert(zone.domain().to_owned(), zone);
    }

    /// The nearest zone above this one.
    pub(crate) fn parent(&self, zone: &Zone) -> Option<&Arc<Zone>> {
        suffixes(zone.domain()).skip(1).find_map(|domain| self.by_domain.get(domain))
    }
}
