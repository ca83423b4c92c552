//! Decides which listeners serve an Ingress, and on which hosts. This module does no I/O.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{Key, names};

use super::gateway::{Certificate, VirtualListener};
use super::resource::{IngressPath, IngressRule, IngressSpec};

pub(super) const NO_MATCHING_LISTENER: &str = "NoMatchingListener";

/// A problem with an Ingress, which becomes an Event on it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Warning {
    pub(super) reason: &'static str,
    pub(super) message: String,
}

/// How one Ingress is served.
#[derive(Default)]
pub(super) struct Routing<'a> {
    /// The hosts that are served. None of them is empty.
    pub(super) hosts: BTreeMap<String, HostRouting<'a>>,
    /// Why the other hosts are not served.
    pub(super) refusals: BTreeSet<Warning>,
}

/// How one host of an Ingress is served.
pub(super) struct HostRouting<'a> {
    /// The listeners that serve the host, the most specific first.
    pub(super) listeners: Vec<&'a VirtualListener>,
    pub(super) paths: Vec<IngressPath>,
}

impl<'a> Routing<'a> {
    /// Returns the listeners of all hosts, with repetitions.
    pub(super) fn listeners(&self) -> impl Iterator<Item = &'a VirtualListener> {
        self.hosts.values().flat_map(|host| host.listeners.iter().copied())
    }
}

impl<'a> HostRouting<'a> {
    pub(super) fn certificate(&self) -> Option<&'a Certificate> {
        self.listeners.iter().find_map(|listener| listener.certificate.as_ref())
    }
}

/// Matches one Ingress against the listeners of all gateways of its class.
pub(super) struct Router<'a> {
    pub(super) ingress: &'a Key,
    pub(super) namespace_labels: &'a BTreeMap<String, String>,
    pub(super) listeners: Vec<&'a VirtualListener>,
}

impl<'a> Router<'a> {
    pub(super) fn route(&self, spec: &IngressSpec) -> Routing<'a> {
        // An Ingress with only a default backend counts as having one rule without a host.
        let no_host = IngressRule::default();
        let mut rules: Vec<_> = if spec.rules.is_empty() { vec![&no_host] } else { spec.rules.iter().collect() };
        // On a managed host the first rule for a path wins. Rules without a host go first, since they have no other.
        rules.sort_by_key(|rule| !rule.host.is_empty());

        let mut routing = Routing::default();
        for rule in rules {
            match self.hosts_for(&rule.host) {
                Ok(hosts) => {
                    for (name, listeners) in hosts {
                        let host = routing.hosts.entry(name).or_insert(HostRouting { listeners, paths: Vec::new() });
                        host.paths.extend_from_slice(&rule.http.paths);
                    }
                }
                Err(refusal) => {
                    routing.refusals.insert(refusal);
                }
            }
        }
        for host in routing.hosts.values_mut() {
            // The default backend becomes a path, because as a default it would also answer for other tenants' hosts.
            if let Some(backend) = &spec.default_backend
                && !host.paths.iter().any(IngressPath::is_catch_all)
            {
                host.paths.push(IngressPath::catch_all(backend.clone()));
            }
            let mut seen = BTreeSet::new();
            host.paths.retain(|path| seen.insert((path.path.clone(), path.path_type.clone())));
        }
        routing
    }

    /// Whether any listener would serve `host` for this Ingress.
    pub(super) fn may_serve(&self, host: &str) -> bool {
        self.listeners_for(host, &self.listeners).is_ok()
    }

    /// Returns the hosts on which a rule for `host` is served, each with its listeners: that host itself, and a managed
    /// host under each managed wildcard that serves it. A rule without a host gets only managed hosts.
    fn hosts_for(&self, host: &str) -> Result<Vec<(String, Vec<&'a VirtualListener>)>, Warning> {
        let mut hosts = Vec::new();
        let candidates = if host.is_empty() {
            self.listeners.clone()
        } else {
            let listeners = self.listeners_for(host, &self.listeners)?;
            hosts.push((host.to_owned(), listeners.clone()));
            listeners
        };
        let managed = candidates.into_iter().filter(|listener| listener.is_managed_wildcard);
        let wildcards: BTreeSet<&String> = managed.map(|listener| &listener.hostname).collect();
        let mut first_refusal = None;
        for wildcard in wildcards {
            let Some(managed_host) = managed_host(self.ingress, wildcard) else { continue };
            let of_wildcard: Vec<_> =
                self.listeners.iter().copied().filter(|listener| listener.hostname == *wildcard).collect();
            match self.listeners_for(&managed_host, &of_wildcard) {
                Ok(listeners) => hosts.push((managed_host, listeners)),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        if hosts.is_empty() {
            let message = "a rule with no host needs a wildcard listener in a managed zone, and no gateway of this \
                           class has one in this cluster; give the rule a host";
            return Err(first_refusal.unwrap_or(Warning { reason: NO_MATCHING_LISTENER, message: message.to_owned() }));
        }
        Ok(hosts)
    }

    /// Returns those of the `candidates` that serve `host` for this Ingress, or why none does.
    fn listeners_for(
        &self,
        host: &str,
        candidates: &[&'a VirtualListener],
    ) -> Result<Vec<&'a VirtualListener>, Warning> {
        let namespace = &self.ingress.namespace;
        let (admitting, refusing): (Vec<_>, Vec<_>) = most_specific(host, candidates)
            .into_iter()
            .partition(|listener| listener.namespaces.contains(namespace, self.namespace_labels));
        let (ready, broken): (Vec<_>, Vec<_>) = admitting.into_iter().partition(|listener| listener.problem.is_none());
        if !ready.is_empty() {
            return Ok(ready);
        }
        let describe =
            |listener: &VirtualListener| format!("the listener {} of the gateway {}", listener.name, listener.gateway);
        let (reason, why) = if let Some(listener) = broken.first()
            && let Some(problem) = &listener.problem
        {
            ("ListenerNotReady", format!("{} cannot serve it: {}", describe(listener), problem.message))
        } else if let Some(listener) = refusing.first() {
            let listener = describe(listener);
            let why = format!("{listener} admits no Ingress of the namespace {namespace}; see its allowedRoutes");
            ("NotAllowedByListeners", why)
        } else {
            (NO_MATCHING_LISTENER, "no gateway of this class has a listener for it in this cluster".to_owned())
        };
        Err(Warning { reason, message: format!("{host} is not served: {why}") })
    }
}

/// Returns the listeners that match `host` most specifically on each port of each gateway, the most specific first.
///
/// The others do not count, so that a wildcard does not open a host which another listener reserves for other
/// namespaces.
fn most_specific<'a>(host: &str, listeners: &[&'a VirtualListener]) -> Vec<&'a VirtualListener> {
    let mut matches: Vec<_> =
        listeners.iter().filter_map(|listener| Some((listener.specificity(host)?, *listener))).collect();
    matches.sort_by_key(|(specificity, _)| Reverse(*specificity));
    let mut best_by_port = HashMap::new();
    let mut chosen = Vec::new();
    for (specificity, listener) in matches {
        if *best_by_port.entry((&listener.gateway, listener.port)).or_insert(specificity) == specificity {
            chosen.push(listener);
        }
    }
    chosen
}

/// Returns the Ingress's own host directly under the wildcard, or `None` if the name would be too long for DNS. The
/// host is the same in every cluster, and users rely on it, so it must never change.
fn managed_host(ingress: &Key, wildcard: &str) -> Option<String> {
    let suffix = wildcard.strip_prefix('*')?;
    let hash = &names::digest([&ingress.namespace, &ingress.name])[..12];
    let max_label = 253_usize.checked_sub(suffix.len())?.min(63);
    // One more byte goes to the hyphen before the hash.
    let max_prefix = max_label.checked_sub(hash.len())?.saturating_sub(1);
    let readable = format!("{}-{}", ingress.name.replace('.', "-"), ingress.namespace);
    Some(match readable[..readable.floor_char_boundary(max_prefix)].trim_end_matches('-') {
        "" => format!("{hash}{suffix}"),
        prefix => format!("{prefix}-{hash}{suffix}"),
    })
}

#[cfg(test)]
mod tests;
