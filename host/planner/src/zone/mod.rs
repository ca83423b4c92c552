//! Zones: which ones stand, and which of them a tenant's host belongs to.

mod estate;
mod verdicts;

use std::collections::HashMap;
use std::sync::Arc;

use pilotage_crds::{Abilities, DNSRecordSpec, Key, Kind, ManagedZoneSpec, ObjectId, ProviderKind};
use serde_json::Value;

pub(crate) use self::estate::{Entitlement, Estate, Tenancy, Unzoned, granted_domains};
pub(crate) use self::verdicts::{Zones, is_served};
use crate::meta::is_subdomain;
use crate::policy::{admit, read_issuer, typed};
use crate::problem::{Blame, Problem};
use crate::text::quote;

/// That of AWS's load balancers, in seconds.
const LOAD_BALANCER_TTL: u32 = 60;

/// A ManagedZone that is well formed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// Its namespace and name.
    pub key: Key,
    /// Its spec, with the domain in lower case and without a final dot.
    pub spec: ManagedZoneSpec,
    /// What would have it refused. If it is being served, it is held instead: it keeps its hosts, and takes no more.
    pub(crate) fault: Option<Problem>,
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
        let issuer = read_issuer(&id, spec.issuer_ref.take());
        spec.issuer_ref = issuer.clone().unwrap_or_default();
        if spec.provider.kind == ProviderKind::RFC2136 && spec.provider.secret_ref.is_none() {
            return Err(id.error("spec.provider.secretRef", "RFC2136 needs a Secret with the server and its TSIG key"));
        }
        let provider = &spec.provider;
        let is_misplaced =
            provider.kind != ProviderKind::ExternalDNS && (provider.aws_weights || provider.name_servers.is_some());
        let misplaced = is_misplaced
            .then(|| id.error("spec.provider", "only ExternalDNS has awsWeights and nameServers; remove them"));
        Ok(Arc::new(Self { key: id.key, spec, fault: issuer.err().or(misplaced) }))
    }

    /// How long resolvers may keep an answer for this record. An alias has its load balancer's TTL, whatever the zone's is.
    pub fn longest_ttl(&self, record: &DNSRecordSpec) -> u32 {
        let may_be_alias = self.spec.provider.abilities() == Abilities::Full && record.host == self.domain();
        record.ttl.max(if may_be_alias { LOAD_BALANCER_TTL } else { 0 })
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
