//! Zones: which ones stand, and which of them a tenant's host belongs to.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pilotage_crds::{IssuerReference, Key, Kind, ManagedZoneSpec, ObjectId, ProviderKind, names};
use serde_json::Value;

use crate::catalog::{Settings, Stored};
use crate::meta::{Meta, is_subdomain};
use crate::policy::{admit, read_issuer, typed};
use crate::problem::{Blame, Problem};
use crate::text::quote;

/// A ManagedZone that is well formed.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// Its namespace and name.
    pub key: Key,
    /// Its spec, with the domain in lower case and without a final dot.
    pub spec: ManagedZoneSpec,
}

impl Zone {
    pub(crate) fn of(object: &Value) -> Result<Arc<Self>, Problem> {
        let id = ObjectId::new(Kind::ManagedZone, Key::of(object));
        let mut object = object.clone();
        if let Some(problem) = admit(&id, &mut object).into_iter().next() {
            return Err(problem);
        }
        let mut spec: ManagedZoneSpec = typed(&id, "spec", &object["spec"])?;
        spec.domain_name = normalise(&spec.domain_name);
        if !is_domain(&spec.domain_name) {
            let message = format!(
                "{} is not a domain; give one such as example.com, in punycode if need be",
                quote(&spec.domain_name)
            );
            return Err(id.error("spec.domainName", message));
        }
        spec.issuer_ref = read_issuer(&id, spec.issuer_ref)?;
        if spec.provider.kind == ProviderKind::RFC2136 && spec.provider.secret_ref.is_none() {
            return Err(id.error("spec.provider.secretRef", "RFC2136 needs a Secret with the server and its TSIG key"));
        }
        Ok(Arc::new(Self { key: id.key, spec }))
    }

    /// Its domain.
    pub fn domain(&self) -> &str {
        &self.spec.domain_name
    }
}

pub(crate) fn normalise(name: &str) -> String {
    name.trim().trim_end_matches('.').to_ascii_lowercase()
}

/// Whether DNS can carry this name.
pub(crate) fn is_domain(name: &str) -> bool {
    is_subdomain(name) && name.split('.').all(|label| label.len() <= 63) && name.parse::<std::net::IpAddr>().is_err()
}

/// A name and each domain above it, the longest first.
pub(crate) fn suffixes(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| name.split_once('.').map(|(_, parent)| parent))
}

pub(crate) fn is_within(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

type ByDomain = HashMap<String, Arc<Zone>>;

/// What a Namespace's labels and annotations allow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entitlement {
    is_tenant: bool,
    /// `None` when the admin requires no grants.
    granted: Option<Vec<String>>,
}

impl Entitlement {
    pub(crate) fn of(namespace: Option<&Meta>, settings: &Settings) -> Self {
        let granted = namespace
            .and_then(|meta| meta.annotations.get(names::DOMAINS))
            .into_iter()
            .flat_map(|list| list.split(','));
        Self {
            is_tenant: namespace.and_then(|meta| meta.labels.get(names::TENANT)).is_some_and(|value| value == "true"),
            granted: settings
                .require_domain_grants
                .then(|| granted.map(normalise).filter(|domain| !domain.is_empty()).collect()),
        }
    }

    pub(crate) fn is_tenant(&self) -> bool {
        self.is_tenant
    }
}

/// The zones of one namespace and the shared ones. No other tenant's zone can overlap them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Estate {
    namespace: String,
    is_admin: bool,
    entitlement: Entitlement,
    own: Arc<ByDomain>,
    shared: Arc<ByDomain>,
}

/// Why a host has no zone.
pub(crate) enum Unzoned {
    Nowhere,
    /// It lies in a shared zone, outside what the tenant owns there; with the fix.
    Forbidden(String),
}

impl Estate {
    /// The zone with the longest suffix of `host`, in time that goes by its labels alone.
    pub(crate) fn zone_of(&self, host: &str) -> Result<&Arc<Zone>, Unzoned> {
        let found = suffixes(host).find_map(|domain| self.own.get(domain).or_else(|| self.shared.get(domain)));
        let zone = found.ok_or(Unzoned::Nowhere)?;
        if zone.key.namespace == self.namespace {
            return Ok(zone);
        }
        self.check_shared(host, zone).map(|()| zone).map_err(Unzoned::Forbidden)
    }

    /// Whether the hub's own server and CA may vouch for this name.
    pub(crate) fn is_granted(&self, name: &str) -> bool {
        let in_subdomain = self.shared_above(name).is_some_and(|zone| self.check_shared(name, zone).is_ok());
        self.is_admin
            || in_subdomain
            || self.entitlement.granted.as_ref().is_none_or(|all| all.iter().any(|domain| is_within(name, domain)))
    }

    pub(crate) fn needs_grant(&self, name: &str, what: &str) -> String {
        format!(
            "{what} needs the admin's grant: {name} must lie within the annotation {} of the Namespace {}",
            names::DOMAINS,
            self.namespace
        )
    }

    /// The tenant's subdomain of each shared zone, sorted.
    pub(crate) fn subdomains(&self) -> Vec<String> {
        let subdomains = self.shared.keys().map(|domain| format!("{}.{domain}", self.namespace));
        let mut subdomains: Vec<_> =
            subdomains.filter(|name| !self.is_admin && is_domain(name) && self.zone_of(name).is_ok()).collect();
        subdomains.sort();
        subdomains
    }

    fn shared_above(&self, name: &str) -> Option<&Arc<Zone>> {
        suffixes(name).find_map(|domain| self.shared.get(domain))
    }

    fn check_shared(&self, name: &str, zone: &Zone) -> Result<(), String> {
        let (namespace, domain) = (&self.namespace, zone.domain());
        if !self.entitlement.is_tenant {
            Err(format!(
                "{name} is in the shared zone {domain}, for which the Namespace {namespace} needs the label {}: \"true\"",
                names::TENANT
            ))
        } else if !is_within(name, &format!("{namespace}.{domain}")) {
            Err(format!(
                "{name} is in the shared zone {domain}, of which this tenant owns only {namespace}.{domain} and what is below it"
            ))
        } else {
            Ok(())
        }
    }
}

/// The verdict on every zone. Claims between tenants are settled here, once for all gateways.
#[derive(Default)]
pub(crate) struct Zones {
    pub(crate) refusals: HashMap<Key, Problem>,
    by_namespace: HashMap<String, Arc<ByDomain>>,
    pub(crate) by_domain: ByDomain,
    /// For each domain above a tenant's zone, up to two of the tenants below it.
    tenants_below: HashMap<String, Vec<String>>,
}

impl Zones {
    /// The admin's zones come first, then the oldest.
    pub(crate) fn settle(
        stored: &BTreeMap<Key, Stored<Result<Arc<Zone>, Problem>>>,
        settings: &Settings,
        entitlement: impl Fn(&str) -> Entitlement,
    ) -> Self {
        let mut zones = Self::default();
        let mut in_order: Vec<_> = stored.iter().collect();
        in_order.sort_by_key(|(key, stored)| {
            (key.namespace != settings.hub_namespace, stored.meta.created.is_none(), stored.meta.created)
        });
        for (key, stored) in in_order {
            let estate = zones.estate(&key.namespace, settings, entitlement(&key.namespace));
            let verdict = stored.item.clone().and_then(|zone| zones.judge(&zone, &estate).map(|()| zone));
            // It shares the maps that are about to change, which would make each change a copy.
            let is_admin = estate.is_admin;
            drop(estate);
            match verdict {
                Ok(zone) => zones.accept(zone, is_admin),
                Err(problem) => drop(zones.refusals.insert(key.clone(), problem)),
            }
        }
        zones
    }

    pub(crate) fn estate(&self, namespace: &str, settings: &Settings, entitlement: Entitlement) -> Estate {
        let of = |namespace: &str| self.by_namespace.get(namespace).cloned().unwrap_or_default();
        let is_admin = namespace == settings.hub_namespace;
        Estate {
            namespace: namespace.to_owned(),
            is_admin,
            entitlement,
            own: of(namespace),
            shared: of(&settings.hub_namespace),
        }
    }

    /// No message names another tenant.
    fn judge(&self, zone: &Zone, estate: &Estate) -> Result<(), Problem> {
        let (domain, provider) = (zone.domain(), &zone.spec.provider);
        let refuse = |field: &str, message: String| {
            Err(ObjectId::new(Kind::ManagedZone, zone.key.clone()).error(field, message))
        };
        if let Some(twin) = estate.own.get(domain) {
            return refuse(
                "spec.domainName",
                format!("the older ManagedZone {} has this domain; delete one of them", twin.key.name),
            );
        }
        if estate.is_admin {
            return Ok(());
        }
        if psl::domain_str(domain).is_none() {
            return refuse("spec.domainName", format!("{domain} is a public suffix; use a domain below it"));
        }
        if let Some(Err(message)) = estate.shared_above(domain).map(|shared| estate.check_shared(domain, shared)) {
            return refuse("spec.domainName", message);
        }
        let above = suffixes(domain)
            .filter_map(|domain| self.by_domain.get(domain))
            .filter(|above| !estate.shared.contains_key(above.domain()));
        let mut tenants =
            above.map(|above| &above.key.namespace).chain(self.tenants_below.get(domain).into_iter().flatten());
        if tenants.any(|tenant| *tenant != estate.namespace) {
            return refuse(
                "spec.domainName",
                format!("{domain} overlaps a zone of another tenant; choose another domain"),
            );
        }
        if provider.kind == ProviderKind::Route53 && provider.secret_ref.is_none() {
            return refuse(
                "spec.provider.secretRef",
                "is required: only the admin's zones can use the hub's own credentials".into(),
            );
        }
        // ExternalDNS publishes with the admin's credentials, so it is no more the tenant's own than the embedded server.
        if matches!(provider.kind, ProviderKind::Embedded | ProviderKind::ExternalDNS) && !estate.is_granted(domain) {
            return refuse("spec.domainName", estate.needs_grant(domain, &format!("the provider {:?}", provider.kind)));
        }
        if zone.spec.issuer_ref.as_ref().is_some_and(IssuerReference::is_embedded) && !estate.is_granted(domain) {
            return refuse("spec.issuerRef", estate.needs_grant(domain, "the embedded CA"));
        }
        Ok(())
    }

    fn accept(&mut self, zone: Arc<Zone>, is_admin: bool) {
        let namespace = &zone.key.namespace;
        for above in suffixes(zone.domain()).skip(1).filter(|_| !is_admin) {
            let tenants = self.tenants_below.entry(above.to_owned()).or_default();
            if tenants.len() < 2 && !tenants.contains(namespace) {
                tenants.push(namespace.clone());
            }
        }
        Arc::make_mut(self.by_namespace.entry(namespace.clone()).or_default())
            .insert(zone.domain().to_owned(), zone.clone());
        self.by_domain.insert(zone.domain().to_owned(), zone);
    }

    /// The nearest zone above this one.
    pub(crate) fn parent(&self, zone: &Zone) -> Option<&Arc<Zone>> {
        suffixes(zone.domain()).skip(1).find_map(|domain| self.by_domain.get(domain))
    }
}
