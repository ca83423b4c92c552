//! Which listeners serve an Ingress, on which hosts. No I/O.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{Key, names};
use serde_json::{Value, json};

use super::gateway::{Certificate, Listener};
use crate::references::items;

pub(super) const NO_LISTENER: &str = "NoMatchingListener";

/// Something wrong, in the words of an Event.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complaint {
    pub(super) reason: &'static str,
    pub(super) message: String,
}

#[derive(Default)]
pub(super) struct Routing<'a> {
    /// By host, which is never empty.
    pub(super) routes: BTreeMap<String, Route<'a>>,
    pub(super) refusals: BTreeSet<Complaint>,
}

#[derive(Default)]
pub(super) struct Route<'a> {
    /// The closest fit first.
    pub(super) listeners: Vec<&'a Listener>,
    pub(super) paths: Vec<Value>,
}

impl<'a> Route<'a> {
    pub(super) fn certificate(&self) -> Option<&'a Certificate> {
        self.listeners.iter().find_map(|listener| listener.certificate.as_ref())
    }
}

/// An Ingress, and the listeners of its class.
pub(super) struct Applicant<'a, 'b> {
    pub(super) key: &'b Key,
    pub(super) namespace_labels: &'b BTreeMap<String, String>,
    pub(super) listeners: &'b [&'a Listener],
}

impl<'a> Applicant<'a, '_> {
    pub(super) fn route(&self, spec: &Value) -> Routing<'a> {
        let mut routing = Routing::default();
        let only_default = [Value::Null];
        let rules = Some(items(&spec["rules"])).filter(|rules| !rules.is_empty()).unwrap_or(&only_default);
        let mut rules: Vec<_> = rules.iter().map(|rule| (rule["host"].as_str().unwrap_or_default(), rule)).collect();
        // On a managed host the first rule for a path wins, and a rule with no host has no other.
        rules.sort_by_key(|(host, _)| !host.is_empty());
        for (host, rule) in rules {
            match self.hosts_for(host) {
                Ok(hosts) => hosts.into_iter().for_each(|(host, listeners)| {
                    let route = routing.routes.entry(host).or_insert(Route { listeners, paths: Vec::new() });
                    route.paths.extend_from_slice(items(&rule["http"]["paths"]));
                }),
                Err(refusal) => drop(routing.refusals.insert(refusal)),
            }
        }
        for route in routing.routes.values_mut() {
            // As a default backend, it would also answer for every host that is not this Ingress's.
            let is_catch_all =
                |path: &Value| path["pathType"] != "Exact" && matches!(path["path"].as_str(), None | Some("" | "/"));
            if spec["defaultBackend"].is_object() && !route.paths.iter().any(is_catch_all) {
                route.paths.push(json!({"path": "/", "pathType": "Prefix", "backend": spec["defaultBackend"]}));
            }
            let mut seen = BTreeSet::new();
            route.paths.retain(|path| seen.insert([path["path"].to_string(), path["pathType"].to_string()]));
        }
        routing
    }

    pub(super) fn may_serve(&self, host: &str) -> bool {
        self.admit(host, self.listeners.iter().copied()).is_ok()
    }

    /// The hosts on which to serve a rule for `host`, each with its listeners.
    fn hosts_for(&self, host: &str) -> Result<Vec<(String, Vec<&'a Listener>)>, Complaint> {
        let own = (!host.is_empty()).then(|| self.admit(host, self.listeners.iter().copied())).transpose()?;
        let candidates = own.as_deref().unwrap_or(self.listeners);
        let wildcards: BTreeSet<_> = candidates.iter().filter(|it| it.is_managed).map(|it| &it.hostname).collect();
        let mut hosts = Vec::from_iter(own.map(|listeners| (host.to_owned(), listeners)));
        let mut refusal = None;
        for wildcard in wildcards {
            let Some(managed) = managed_host(self.key, wildcard) else { continue };
            match self.admit(&managed, self.listeners.iter().copied().filter(|it| it.hostname == *wildcard)) {
                Ok(listeners) => hosts.push((managed, listeners)),
                Err(complaint) => refusal = refusal.or(Some(complaint)),
            }
        }
        if hosts.is_empty() {
            let message = "a rule with no host needs a wildcard listener in a managed zone, and no gateway of this \
                           class has one in this cluster; give the rule a host";
            return Err(refusal.unwrap_or(Complaint { reason: NO_LISTENER, message: message.to_owned() }));
        }
        Ok(hosts)
    }

    /// On each port of each gateway only the closest fit counts, so that a wildcard opens no host
    /// that another listener keeps to itself.
    fn admit(&self, host: &str, listeners: impl Iterator<Item = &'a Listener>) -> Result<Vec<&'a Listener>, Complaint> {
        let mut fits: Vec<_> = listeners.filter_map(|listener| Some((listener.fit(host)?, listener))).collect();
        fits.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
        let mut closest = HashMap::new();
        fits.retain(|(fit, it)| *closest.entry((&it.gateway, it.port)).or_insert(*fit) == *fit);
        let (admitting, refusing): (Vec<_>, Vec<_>) =
            fits.into_iter().map(|(_, it)| it).partition(|it| it.admits(&self.key.namespace, self.namespace_labels));
        let (sound, faulty): (Vec<_>, Vec<_>) = admitting.into_iter().partition(|it| it.fault.is_none());
        if !sound.is_empty() {
            return Ok(sound);
        }
        let of = |it: &Listener| format!("the listener {} of the gateway {}", it.name, it.gateway);
        let (reason, why) = match (faulty.iter().find_map(|it| Some((*it, it.fault.as_ref()?))), refusing.first()) {
            (Some((it, fault)), _) => ("ListenerNotReady", format!("{} cannot serve it: {}", of(it), fault.message)),
            (None, Some(it)) => {
                let namespace = &self.key.namespace;
                let why = format!("{} admits no Ingress of the namespace {namespace}; see its allowedRoutes", of(it));
                ("NotAllowedByListeners", why)
            }
            (None, None) => (NO_LISTENER, "no gateway of this class has a listener for it in this cluster".to_owned()),
        };
        Err(Complaint { reason, message: format!("{host} is not served: {why}") })
    }
}

/// One label under the wildcard, if there is room. It depends on nothing that differs between clusters.
fn managed_host(ingress: &Key, wildcard: &str) -> Option<String> {
    let suffix = wildcard.strip_prefix('*')?;
    let hash = &names::digest([&ingress.namespace, &ingress.name])[..12];
    let room = 253_usize.checked_sub(suffix.len())?.min(63).checked_sub(hash.len())?;
    let readable = format!("{}-{}", ingress.name.replace('.', "-"), ingress.namespace);
    Some(match readable[..readable.floor_char_boundary(room.saturating_sub(1))].trim_end_matches('-') {
        "" => format!("{hash}{suffix}"),
        start => format!("{start}-{hash}{suffix}"),
    })
}

#[cfg(test)]
mod tests;
