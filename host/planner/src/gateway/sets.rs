//! ListenerSets, and what a Gateway's owner lets them do.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, LabelSelector, names};
use serde::Deserialize;
use serde_json::Value;

use super::{Gateway, Grant};
use crate::meta::{Meta, is_dns_label};
use crate::problem::{Blame, Problem, field_path};
use crate::selector::Selector;
use crate::text::quote;
use crate::zone::{is_domain, is_within, normalise};

const PLACEHOLDER: &str = "{namespace}";

/// What of a ListenerSet bears on a decision.
#[derive(Debug, PartialEq, Eq)]
pub struct ListenerSet {
    pub(crate) object: Arc<Gateway>,
    /// The Gateway that it asks to join, which may not exist.
    pub(crate) parent: Key,
    created: Option<Timestamp>,
}

impl ListenerSet {
    pub(crate) fn of(manifest: &Value) -> Self {
        let object = Arc::new(Gateway::of(Kind::ListenerSet, manifest));
        let field = |name: &str| object.spec()["parentRef"][name].as_str();
        let is_gateway = field("group").is_none_or(|group| group == names::GATEWAY_GROUP)
            && field("kind").is_none_or(|kind| kind == "Gateway");
        let name = field("name").filter(|_| is_gateway).unwrap_or_default();
        let parent = Key::new(field("namespace").unwrap_or(&object.key().namespace), name);
        Self { parent, created: Meta::of(manifest).created, object }
    }

    /// The least wins: the oldest, then the first by namespace and name.
    pub(crate) fn precedence(&self) -> (Timestamp, &Key) {
        (self.created.unwrap_or(Timestamp::MAX), self.object.key())
    }
}

/// A ListenerSet that names a gateway as its parent.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Applicant {
    pub(crate) set: Arc<ListenerSet>,
    /// Whether the Gateway's `allowedListeners` lets it in.
    pub(crate) is_allowed: bool,
    /// Its own: those of the Gateway are not inherited.
    pub(crate) grants: Vec<Grant>,
}

/// Whether the `namespaces` of an `allowedListeners` or an `allowedRoutes` in the namespace `own` lets in `other`.
pub(crate) fn admits(
    namespaces: &Value,
    own: &str,
    other: &str,
    labels: impl Fn() -> BTreeMap<String, String>,
) -> bool {
    match namespaces["from"].as_str() {
        Some("All") => true,
        Some("Same") => own == other,
        Some("Selector") => {
            let selector = LabelSelector::deserialize(&namespaces["selector"]).ok();
            selector.and_then(|it| Selector::try_from(&it).ok()).is_some_and(|selector| selector.matches(&labels()))
        }
        _ => false,
    }
}

/// The domains that the sets of each namespace may claim.
#[derive(Default)]
pub(crate) struct Domains<'a> {
    /// Namespace or `*`, and domain. `None` is no limit.
    entries: Option<Vec<(&'a str, String)>>,
    /// The Gateway's own namespace, which has no limit.
    own: &'a str,
}

impl<'a> Domains<'a> {
    pub(crate) fn of(gateway: &'a Gateway) -> Result<Self, Problem> {
        let read = |entry: &'a str| {
            let pair = entry.split_once('=').map(|(namespace, domain)| (namespace.trim(), normalise(domain)));
            let is_sound = |(namespace, domain): &(&str, String)| {
                (*namespace == "*" || is_dns_label(namespace)) && is_domain(&domain.replace(PLACEHOLDER, "a"))
            };
            pair.filter(is_sound).ok_or_else(|| {
                let message = format!(
                    "{} is not NAMESPACE=DOMAIN, as in shop=shop.example.com or *={PLACEHOLDER}.example.com",
                    quote(entry)
                );
                gateway.id.error(field_path("metadata.annotations", names::LISTENER_DOMAINS), message)
            })
        };
        let entries = gateway.annotation(names::LISTENER_DOMAINS).map(|list| {
            list.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty()).map(read).collect::<Result<_, _>>()
        });
        Ok(Self { entries: entries.transpose()?, own: &gateway.key().namespace })
    }

    /// The domains that a namespace does have, if `host` is in none of them. No hostname stands for every one.
    pub(crate) fn refuses(&self, namespace: &str, host: Option<&str>) -> Option<Vec<String>> {
        let entries = self.entries.as_ref().filter(|_| namespace != self.own)?.iter();
        let entries = entries.filter(|(holder, _)| [namespace, "*"].contains(holder));
        let domains: Vec<_> = entries.map(|(_, domain)| domain.replace(PLACEHOLDER, namespace)).collect();
        (!host.is_some_and(|host| domains.iter().any(|domain| is_within(host, domain)))).then_some(domains)
    }
}
