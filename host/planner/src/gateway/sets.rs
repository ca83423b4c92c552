//! ListenerSets, and the hostnames that a Gateway's owner lets them claim.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::Meta;
use pilotage_model::hostname::{is_dns_label, is_domain, is_within, normalise};
use pilotage_model::text::{quote, some_of};
use serde_json::Value;

use super::Gateway;
use super::references::Grant;
use crate::problem::{Problem, ProblemExt, field_path};

const PLACEHOLDER: &str = "{namespace}";

/// The part of a ListenerSet that decisions depend on.
#[derive(Debug, PartialEq, Eq)]
pub struct ListenerSet {
    pub(crate) object: Arc<Gateway>,
    /// The Gateway that the set asks to join, which may not exist. The name is empty if the parent is no Gateway.
    pub(crate) parent: Key,
    pub(crate) created: Option<Timestamp>,
}

impl ListenerSet {
    pub(crate) fn of(manifest: &Value) -> Self {
        let object = Arc::new(Gateway::of(Kind::ListenerSet, manifest));
        let namespace = &object.key().namespace;
        let parent = match object.spec().parent_ref().parent(namespace) {
            Some(ObjectId { kind: Kind::Gateway, key }) => key,
            _ => Key::new(namespace, ""),
        };
        Self { parent, created: Meta::of(manifest).created, object }
    }

    /// The sort key among the sets of a gateway, of which the least wins: the oldest, then by namespace and name.
    pub(crate) fn precedence(&self) -> (Timestamp, &Key) {
        (self.created.unwrap_or(Timestamp::MAX), self.object.key())
    }
}

/// A ListenerSet that names a gateway as its parent.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct CandidateSet {
    pub(crate) set: Arc<ListenerSet>,
    /// Whether the Gateway's `allowedListeners` allows the set.
    pub(crate) is_allowed: bool,
    /// The grants to the set itself. It does not inherit the Gateway's.
    pub(crate) grants: Vec<Grant>,
}

/// The Gateway's annotation that limits the domains which each namespace's sets and routes may claim.
#[derive(Default)]
pub(crate) struct AllowedDomains<'a> {
    /// Pairs of a namespace or `*`, and a domain. Without the annotation this is `None`, and there is no limit.
    entries: Option<Vec<(&'a str, String)>>,
    /// The Gateway's own namespace, which is never limited.
    own_namespace: &'a str,
}

impl<'a> AllowedDomains<'a> {
    pub(crate) fn of(gateway: &'a Gateway) -> Result<Self, Problem> {
        let Some(list) = gateway.annotation(names::LISTENER_DOMAINS) else { return Ok(Self::default()) };
        let mut entries = Vec::new();
        for entry in list.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty()) {
            let (namespace, domain) = entry.split_once('=').unwrap_or_default();
            let (namespace, domain) = (namespace.trim(), normalise(domain));
            if !(namespace == "*" || is_dns_label(namespace)) || !is_domain(&domain.replace(PLACEHOLDER, "a")) {
                let message = format!(
                    "{} is not NAMESPACE=DOMAIN, as in shop=shop.example.com or *={PLACEHOLDER}.example.com",
                    quote(entry)
                );
                return Err(gateway.id.error(field_path("metadata.annotations", names::LISTENER_DOMAINS), message));
            }
            entries.push((namespace, domain));
        }
        Ok(Self { entries: Some(entries), own_namespace: &gateway.key().namespace })
    }

    /// Checks that a namespace may claim a host. The error lists the domains that it may claim. A listener without a
    /// hostname would serve every host, so it is refused wherever there is a limit.
    pub(crate) fn check(&self, namespace: &str, host: Option<&str>) -> Result<(), String> {
        let entries = match &self.entries {
            Some(entries) if namespace != self.own_namespace => entries,
            _ => return Ok(()),
        };
        let own = entries.iter().filter(|(owner, _)| [namespace, "*"].contains(owner));
        let domains: Vec<String> = own.map(|(_, domain)| domain.replace(PLACEHOLDER, namespace)).collect();
        let is_allowed = host.is_some_and(|host| domains.iter().any(|domain| is_within(host, domain)));
        if is_allowed {
            return Ok(());
        }
        let allowed = if domains.is_empty() {
            "no hostname".to_owned()
        } else {
            format!("only hostnames within {}", some_of(domains))
        };
        Err(format!("the Gateway's owner lets this namespace claim {allowed} ({})", names::LISTENER_DOMAINS))
    }
}
