//! The zones that one tenant can use, and which of them a host belongs to.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::Meta;
use pilotage_model::hostname::{covers, is_domain, is_within, normalise, suffixes};

use super::{ByDomain, Zone};
use crate::problem::{Problem, ProblemExt, field_path};
use crate::settings::Settings;

/// The meaning of a Namespace's label `pilotage.dev/tenant`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tenancy {
    Tenant,
    Revoked,
    /// Without the label a namespace gets nothing new of what is shared, and loses nothing that is served.
    #[default]
    Unlabelled,
}

/// What a Namespace's labels and annotations allow its tenant to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamespaceRights {
    pub(crate) tenancy: Tenancy,
    /// The granted domains, or `None` when the admin requires no grants.
    granted: Option<Vec<String>>,
}

pub(crate) fn granted_domains(namespace: &Meta) -> Vec<String> {
    let entries = namespace.annotations.get(names::DOMAINS).into_iter().flat_map(|list| list.split(','));
    entries.map(normalise).filter(|domain| !domain.is_empty()).collect()
}

impl NamespaceRights {
    pub(crate) fn of(namespace: Option<&Meta>, settings: &Settings) -> Self {
        Self {
            tenancy: match namespace.and_then(|meta| meta.labels.get(names::TENANT)).map(String::as_str) {
                Some("true") => Tenancy::Tenant,
                Some("false") => Tenancy::Revoked,
                _ => Tenancy::Unlabelled,
            },
            granted: settings.require_domain_grants.then(|| namespace.map(granted_domains).unwrap_or_default()),
        }
    }

    pub(crate) fn is_tenant(&self) -> bool {
        self.tenancy == Tenancy::Tenant
    }
}

/// The zones that one namespace can use: its own and the shared ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TenantZones {
    pub(super) namespace: String,
    pub(super) is_admin: bool,
    pub(super) rights: NamespaceRights,
    pub(super) own: Arc<ByDomain>,
    pub(super) shared: Arc<ByDomain>,
    /// The domains inside the tenant's own zones that are granted to other tenants.
    pub(crate) granted_to_others: Vec<String>,
    /// The hosts that one gateway had before their zone was held, and that it therefore keeps.
    pub(super) kept: BTreeSet<String>,
}

/// Why a host has no zone.
pub(crate) enum Unzoned {
    Nowhere,
    /// The host lies in a zone, but outside the part that the tenant may use. The message gives the fix.
    Forbidden(String),
}

impl TenantZones {
    /// Lets a gateway keep those of these earlier hosts whose zone is now held.
    pub(crate) fn keeping<'a>(mut self, hosts: impl Iterator<Item = &'a String>) -> Self {
        self.kept = hosts.filter(|host| self.hold_on(host).is_some()).cloned().collect();
        self
    }

    /// Finds the zone with the longest suffix of `host`. The cost depends only on the host's number of labels.
    pub(crate) fn zone_of(&self, host: &str) -> Result<&Arc<Zone>, Unzoned> {
        let zone = self.nearest(host).ok_or(Unzoned::Nowhere)?;
        let verdict = match &zone.fault {
            _ if self.keeps(host) => Ok(()),
            _ if zone.key.namespace != self.namespace => self.check_shared(host, zone).and_then(|()| takes_hosts(zone)),
            Some(_) => takes_hosts(zone),
            None if self.granted_to_others.iter().any(|domain| is_within(host, domain)) => {
                Err(format!("{host} is granted to another tenant"))
            }
            None => Ok(()),
        };
        verdict.map(|()| zone).map_err(Unzoned::Forbidden)
    }

    /// Whether a host stays in a held zone only because the gateway had it before.
    pub(crate) fn keeps(&self, host: &str) -> bool {
        self.kept.contains(host)
    }

    /// Why the tenant's part of the zone that contains this name is held, if it is.
    pub(crate) fn hold_on(&self, name: &str) -> Option<Problem> {
        let zone = self.nearest(name)?;
        match self.rights.tenancy {
            _ if zone.key.namespace == self.namespace => zone.fault.clone(),
            _ if !is_within(name, &self.subdomain_of(zone)) => None,
            Tenancy::Tenant => zone.fault.clone(),
            Tenancy::Unlabelled => Some(Tenancy::missing(&self.namespace)),
            Tenancy::Revoked => None,
        }
    }

    /// Whether the admin lets the tenant have a zone or a certificate for this name.
    pub(crate) fn is_granted(&self, name: &str) -> bool {
        let in_subdomain = self.shared_above(name).is_some_and(|zone| self.check_shared(name, zone).is_ok());
        let is_within_grant = |all: &Vec<String>| all.iter().any(|domain| is_within(name, domain));
        let is_granted_to_others = self.granted_to_others.iter().any(|domain| covers(name, domain));
        self.is_admin
            || (!is_granted_to_others && (in_subdomain || self.rights.granted.as_ref().is_none_or(is_within_grant)))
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
        let subdomains = self.shared.values().map(|zone| self.subdomain_of(zone));
        let mut subdomains: Vec<_> =
            subdomains.filter(|name| !self.is_admin && is_domain(name) && self.zone_of(name).is_ok()).collect();
        subdomains.sort();
        subdomains
    }

    fn nearest(&self, name: &str) -> Option<&Arc<Zone>> {
        suffixes(name).find_map(|domain| self.own.get(domain).or_else(|| self.shared.get(domain)))
    }

    fn subdomain_of(&self, shared: &Zone) -> String {
        format!("{}.{}", self.namespace, shared.domain())
    }

    pub(super) fn shared_above(&self, name: &str) -> Option<&Arc<Zone>> {
        suffixes(name).find_map(|domain| self.shared.get(domain))
    }

    pub(super) fn check_shared(&self, name: &str, zone: &Zone) -> Result<(), String> {
        let (namespace, domain) = (&self.namespace, zone.domain());
        if !self.rights.is_tenant() {
            Err(format!(
                "{name} is in the shared zone {domain}, for which the Namespace {namespace} needs the label {}: \"true\"",
                names::TENANT
            ))
        } else if !is_within(name, &self.subdomain_of(zone)) {
            Err(format!(
                "{name} is in the shared zone {domain}, of which this tenant owns only {namespace}.{domain} and what is below it"
            ))
        } else {
            Ok(())
        }
    }
}

fn takes_hosts(zone: &Zone) -> Result<(), String> {
    let held =
        |fault: &Problem| format!("the ManagedZone {} is held, and takes no new hosts: {}", zone.key, fault.detail());
    zone.fault.as_ref().map(held).map_or(Ok(()), Err)
}

impl Tenancy {
    /// The problem for a gateway that is held because its Namespace has lost the label.
    pub(crate) fn missing(namespace: &str) -> Problem {
        let message = "is missing, so the tenant keeps what it has of the shared clusters and zones, and gets no more; \
                       set it to \"true\", or to \"false\" to take that away";
        ObjectId::new(Kind::Namespace, Key::global(namespace))
            .error(field_path("metadata.labels", names::TENANT), message)
    }
}
