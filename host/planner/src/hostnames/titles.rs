//! The domains that belong to tenants: by their zones, their subdomains of the shared zones, and the admin's grants.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{below, reversed};
use crate::zone::suffixes;

/// Where titles nest, the nearest counts.
#[derive(Default)]
pub(crate) struct Titles {
    admin: String,
    /// The namespaces that each domain is granted to.
    grants: BTreeMap<String, BTreeSet<String>>,
    /// The namespace of each zone.
    zones: BTreeMap<String, String>,
}

/// The nearest title above a name.
enum Title<'a> {
    Zone(&'a str),
    Subdomain(&'a str),
    Grant(&'a BTreeSet<String>),
}

impl Title<'_> {
    fn is_held_by(&self, namespace: &str) -> bool {
        match self {
            Self::Zone(holder) | Self::Subdomain(holder) => *holder == namespace,
            Self::Grant(holders) => holders.contains(namespace),
        }
    }
}

impl Titles {
    /// `grants` has the domains of each namespace.
    pub(crate) fn new(admin: &str, grants: &HashMap<String, Vec<String>>) -> Self {
        let mut titles = Self { admin: admin.to_owned(), ..Self::default() };
        for (namespace, domains) in grants {
            for domain in domains {
                titles.grants.entry(reversed(domain)).or_default().insert(namespace.clone());
            }
        }
        titles
    }

    pub(crate) fn add_zone(&mut self, domain: &str, namespace: &str) {
        self.zones.insert(reversed(domain), namespace.to_owned());
    }

    pub(super) fn is_admin(&self, namespace: &str) -> bool {
        namespace == self.admin
    }

    fn nearest<'a>(&'a self, name: &'a str, with_tenant_zones: bool) -> Option<Title<'a>> {
        let zone = |domain: &str| self.zones.get(&reversed(domain)).map(String::as_str);
        suffixes(name).find_map(|domain| {
            let own = zone(domain).filter(|holder| with_tenant_zones || self.is_admin(holder)).map(Title::Zone);
            let subdomain = || {
                let (label, parent) = domain.split_once('.')?;
                (label != "*" && self.is_admin(zone(parent)?)).then_some(Title::Subdomain(label))
            };
            own.or_else(|| self.grants.get(&reversed(domain)).map(Title::Grant)).or_else(subdomain)
        })
    }

    /// Whether the name is this namespace's by any title.
    pub(super) fn entitles(&self, namespace: &str, name: &str) -> bool {
        self.nearest(name, true).is_some_and(|title| title.is_held_by(namespace))
    }

    /// Whether the admin has given the name to this namespace. A zone says less, since anyone can make one.
    pub(super) fn gives(&self, namespace: &str, name: &str) -> bool {
        self.nearest(name, false).is_some_and(|title| title.is_held_by(namespace))
    }

    pub(super) fn is_in_subdomain_of(&self, namespace: &str, name: &str) -> bool {
        matches!(self.nearest(name, false), Some(Title::Subdomain(holder)) if holder == namespace)
    }

    /// Whether the nearest grant above a domain is to other namespaces alone.
    pub(crate) fn is_granted_to_others(&self, namespace: &str, domain: &str) -> bool {
        matches!(self.nearest(domain, false), Some(Title::Grant(holders)) if !holders.contains(namespace))
    }

    /// The domains below one of this namespace's that are granted to others alone.
    pub(crate) fn carved_out(&self, namespace: &str, domain: &str) -> Vec<String> {
        let others = below(&self.grants, domain).filter(|(_, holders)| !holders.contains(namespace));
        others.map(|(domain, _)| reversed(domain)).collect()
    }

    /// Whether a name lies in, or as a wildcard covers, a domain that none of these namespaces holds.
    pub(super) fn bars(&self, namespaces: &BTreeSet<String>, name: &str) -> bool {
        let is_foreign = |title: Title<'_>| !namespaces.iter().any(|namespace| title.is_held_by(namespace));
        let covers_foreign = |domain: &str| {
            below(&self.zones, domain).any(|(_, holder)| is_foreign(Title::Zone(holder)))
                || below(&self.grants, domain).any(|(_, holders)| is_foreign(Title::Grant(holders)))
        };
        self.nearest(name, true).is_some_and(is_foreign) || name.strip_prefix("*.").is_some_and(covers_foreign)
    }
}
