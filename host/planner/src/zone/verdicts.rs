//! Which zones stand. Claims between tenants are settled here, once for all gateways.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, ProviderKind};
use serde_json::Value;

use super::{ByDomain, Entitlement, Estate, Tenancy, Zone, suffixes};
use crate::hostnames::Titles;
use crate::meta::items;
use crate::problem::Blame;
use crate::{Problem, Settings, Stored};

/// Whether a zone's status, which only the hub writes, says that its provider serves it.
pub(crate) fn is_served(status: &Value) -> bool {
    status["id"].is_string() && !items(&status["conditions"]).iter().any(|condition| condition["reason"] == "Refused")
}

/// The verdict on every zone.
#[derive(Default)]
pub(crate) struct Zones {
    pub(crate) refusals: HashMap<Key, Problem>,
    by_namespace: HashMap<String, Arc<ByDomain>>,
    pub(crate) by_domain: ByDomain,
    /// For each domain above a tenant's zone, up to two of the tenants below it.
    tenants_below: HashMap<String, Vec<String>>,
    carved_out: HashMap<String, Vec<String>>,
    pub(crate) titles: Arc<Titles>,
}

impl Zones {
    /// The admin's zones come first, then those that are served, then the oldest.
    pub(crate) fn settle(
        stored: &BTreeMap<Key, Stored<Result<Arc<Zone>, Problem>>>,
        grants: &HashMap<String, Vec<String>>,
        settings: &Settings,
        entitlement: impl Fn(&str) -> Entitlement,
    ) -> Self {
        let (mut zones, mut titles) = (Self::default(), Titles::new(&settings.hub_namespace, grants));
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
            let estate = zones.estate(&key.namespace, settings, entitlement(&key.namespace));
            let verdict = stored.item.clone().and_then(|zone| {
                let judged = match estate.is_admin {
                    true if !is_served && suffixes(zone.domain()).any(|domain| live.contains(domain)) => Err((
                        "spec.domainName",
                        format!("{} is in a zone that a tenant is served; delete that one first", zone.domain()),
                    )),
                    _ => zones.judge(&zone, &estate, &titles),
                };
                let fault =
                    judged.err().map(|(field, why)| ObjectId::new(Kind::ManagedZone, key.clone()).error(field, why));
                let is_revoked =
                    estate.entitlement.tenancy == Tenancy::Revoked && estate.shared_above(zone.domain()).is_some();
                let may_stay =
                    is_served && !stored.meta.deleting && !is_revoked && !zones.by_domain.contains_key(zone.domain());
                match zone.fault.clone().or(fault) {
                    None => Ok(zone),
                    Some(fault) if may_stay => Ok(Arc::new(Zone { fault: Some(fault), ..Zone::clone(&zone) })),
                    Some(fault) => Err(fault),
                }
            });
            // It shares the maps that are about to change, which would make each change a copy.
            let is_admin = estate.is_admin;
            drop(estate);
            match verdict {
                Ok(zone) => zones.accept(zone, is_admin, &mut titles),
                Err(problem) => drop(zones.refusals.insert(key.clone(), problem)),
            }
        }
        Self { titles: Arc::new(titles), ..zones }
    }

    pub(crate) fn estate(&self, namespace: &str, settings: &Settings, entitlement: Entitlement) -> Estate {
        let of = |namespace: &str| self.by_namespace.get(namespace).cloned().unwrap_or_default();
        Estate {
            namespace: namespace.to_owned(),
            is_admin: namespace == settings.hub_namespace,
            entitlement,
            own: of(namespace),
            shared: of(&settings.hub_namespace),
            carved_out: self.carved_out.get(namespace).cloned().unwrap_or_default(),
            kept: BTreeSet::new(),
        }
    }

    /// The field that is wrong, and why. No message names another tenant.
    fn judge(&self, zone: &Zone, estate: &Estate, titles: &Titles) -> Result<(), (&'static str, String)> {
        let (domain, provider) = (zone.domain(), &zone.spec.provider);
        let refuse = |message: String| Err(("spec.domainName", message));
        if let Some(twin) = estate.own.get(domain) {
            return refuse(format!("the older ManagedZone {} has this domain; delete one of them", twin.key.name));
        }
        if estate.is_admin {
            return Ok(());
        }
        if psl::domain_str(domain).is_none() {
            return refuse(format!("{domain} is a public suffix; use a domain below it"));
        }
        if let Some(Err(message)) = estate.shared_above(domain).map(|shared| estate.check_shared(domain, shared)) {
            return refuse(message);
        }
        let above = suffixes(domain).filter_map(|domain| self.by_domain.get(domain));
        let above = above.filter(|above| !estate.shared.contains_key(above.domain()));
        let mut tenants =
            above.map(|above| &above.key.namespace).chain(self.tenants_below.get(domain).into_iter().flatten());
        if tenants.any(|tenant| *tenant != estate.namespace) {
            return refuse(format!("{domain} overlaps a zone of another tenant; choose another domain"));
        }
        if provider.kind == ProviderKind::Route53 && provider.secret_ref.is_none() {
            let message = "is required: only the admin's zones can use the hub's own credentials";
            return Err(("spec.provider.secretRef", message.into()));
        }
        // Credentials for a provider prove nothing: anyone can run a name server for any domain.
        if !estate.is_granted(domain) {
            return refuse(estate.needs_grant(domain, &format!("the provider {:?}", provider.kind)));
        }
        if titles.is_granted_to_others(&estate.namespace, domain) {
            return refuse(format!("{domain} is granted to another tenant; choose another domain"));
        }
        Ok(())
    }

    fn accept(&mut self, zone: Arc<Zone>, is_admin: bool, titles: &mut Titles) {
        let namespace = &zone.key.namespace;
        for above in suffixes(zone.domain()).skip(1).filter(|_| !is_admin) {
            let tenants = self.tenants_below.entry(above.to_owned()).or_default();
            if tenants.len() < 2 && !tenants.contains(namespace) {
                tenants.push(namespace.clone());
            }
        }
        if !is_admin {
            self.carved_out.entry(namespace.clone()).or_default().extend(titles.carved_out(namespace, zone.domain()));
        }
        titles.add_zone(zone.domain(), namespace);
        Arc::make_mut(self.by_namespace.entry(namespace.clone()).or_default())
            .insert(zone.domain().to_owned(), zone.clone());
        self.by_domain.insert(zone.domain().to_owned(), zone);
    }

    /// The nearest zone above this one.
    pub(crate) fn parent(&self, zone: &Zone) -> Option<&Arc<Zone>> {
        suffixes(zone.domain()).skip(1).find_map(|domain| self.by_domain.get(domain))
    }
}
