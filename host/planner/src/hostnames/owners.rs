//! The domains that tenants own: through their zones, their subdomains of the shared zones, and the admin's grants.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_model::hostname::suffixes;

use super::{below, reversed};

/// The owners of domains. Where domains nest, the longest match decides.
#[derive(Default)]
pub(crate) struct DomainOwners {
    admin: String,
    /// The namespaces that each domain is granted to.
    grants: BTreeMap<String, BTreeSet<String>>,
    /// The namespace of each zone.
    zones: BTreeMap<String, String>,
}

/// The owner of the nearest domain above a name, and how it owns that domain.
enum Owner<'a> {
    Zone(&'a str),
    Subdomain(&'a str),
    Grant(&'a BTreeSet<String>),
}

impl Owner<'_> {
    fn includes(&self, namespace: &str) -> bool {
        match self {
            Self::Zone(holder) | Self::Subdomain(holder) => *holder == namespace,
            Self::Grant(holders) => holders.contains(namespace),
        }
    }
}

impl DomainOwners {
    /// Starts with the admin's grants. `grants` has the domains of each namespace.
    pub(crate) fn new(admin: &str, grants: &HashMap<String, Vec<String>>) -> Self {
        let mut owners = Self { admin: admin.to_owned(), ..Self::default() };
        for (namespace, domains) in grants {
            for domain in domains {
                owners.grants.entry(reversed(domain)).or_default().insert(namespace.clone());
            }
        }
        owners
    }

    pub(crate) fn add_zone(&mut self, domain: &str, namespace: &str) {
        self.zones.insert(reversed(domain), namespace.to_owned());
    }

    pub(super) fn is_admin(&self, namespace: &str) -> bool {
        namespace == self.admin
    }

    fn nearest<'a>(&'a self, name: &'a str, with_tenant_zones: bool) -> Option<Owner<'a>> {
        let zone = |domain: &str| self.zones.get(&reversed(domain)).map(String::as_str);
        suffixes(name).find_map(|domain| {
            let own = zone(domain).filter(|holder| with_tenant_zones || self.is_admin(holder)).map(Owner::Zone);
            let subdomain = || {
                let (label, parent) = domain.split_once('.')?;
                (label != "*" && self.is_admin(zone(parent)?)).then_some(Owner::Subdomain(label))
            };
            own.or_else(|| self.grants.get(&reversed(domain)).map(Owner::Grant)).or_else(subdomain)
        })
    }

    /// Whether this namespace owns the name in any way.
    pub(super) fn is_owned_by(&self, namespace: &str, name: &str) -> bool {
        self.nearest(name, true).is_some_and(|title| title.includes(namespace))
    }

    /// Whether the admin has given the name to this namespace. A tenant's zone does not count, since anyone can create
    /// one.
    pub(super) fn is_assigned_to(&self, namespace: &str, name: &str) -> bool {
        self.nearest(name, false).is_some_and(|title| title.includes(namespace))
    }

    pub(super) fn is_in_subdomain_of(&self, namespace: &str, name: &str) -> bool {
        matches!(self.nearest(name, false), Some(Owner::Subdomain(holder)) if holder == namespace)
    }

    /// Whether the nearest grant above a domain goes only to other namespaces.
    pub(crate) fn is_granted_to_others(&self, namespace: &str, domain: &str) -> bool {
        matches!(self.nearest(domain, false), Some(Owner::Grant(holders)) if !holders.contains(namespace))
    }

    /// The domains below `domain` that are granted only to other namespaces.
    pub(crate) fn granted_to_others(&self, namespace: &str, domain: &str) -> Vec<String> {
        let others = below(&self.grants, domain).filter(|(_, holders)| !holders.contains(namespace));
        others.map(|(domain, _)| reversed(domain)).collect()
    }

    /// Whether a name lies in a domain that none of these namespaces owns, or is a wildcard that covers such a domain.
    pub(super) fn belongs_to_others(&self, namespaces: &BTreeSet<String>, name: &str) -> bool {
        let is_foreign = |title: Owner<'_>| !namespaces.iter().any(|namespace| title.includes(namespace));
        let covers_foreign = |domain: &str| {
            below(&self.zones, domain).any(|(_, holder)| is_foreign(Owner::Zone(holder)))
                || below(&self.grants, domain).any(|(_, holders)| is_foreign(Owner::Grant(holders)))
        };
        self.nearest(name, true).is_some_and(is_foreign) || name.strip_prefix("*.").is_some_and(covers_foreign)
    }
}
