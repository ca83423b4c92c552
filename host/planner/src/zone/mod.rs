//! ManagedZones: which are accepted, and which of them a tenant's host belongs to.

mod acceptance;
mod tenant;

use std::collections::HashMap;
use std::sync::Arc;

use pilotage_crds::{Abilities, DNSRecordSpec, Key, Kind, ManagedZoneSpec, ObjectId, ProviderKind};
use pilotage_model::hostname::{is_domain, normalise};
use pilotage_model::text::quote;
use serde_json::Value;

pub(crate) use self::acceptance::{Zones, is_served};
pub(crate) use self::tenant::{NamespaceRights, Tenancy, TenantZones, Unzoned, granted_domains};
use crate::crd::{parse_spec, read_issuer};
use crate::problem::{Problem, ProblemExt};

/// The TTL of an AWS load balancer's own records, in seconds.
const LOAD_BALANCER_TTL: u32 = 60;

/// A ManagedZone that is well formed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    /// The namespace and the name.
    pub key: Key,
    /// The spec, with the domain in lower case and without a final dot.
    pub spec: ManagedZoneSpec,
    /// A problem that would refuse a new zone. A zone that is being served is held instead: it keeps its hosts, and
    /// takes no new ones.
    pub(crate) fault: Option<Problem>,
}

impl Zone {
    pub(crate) fn of(object: &Value) -> Result<Arc<Self>, Problem> {
        let id = ObjectId::new(Kind::ManagedZone, Key::of(object));
        let mut spec: ManagedZoneSpec = parse_spec(&id, object)?;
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

    /// The zone's domain.
    pub fn domain(&self) -> &str {
        &self.spec.domain_name
    }
}

type ByDomain = HashMap<String, Arc<Zone>>;
