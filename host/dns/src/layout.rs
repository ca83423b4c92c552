//! Turns a host's targets into record sets, as far as a provider's abilities go.
//!
//! ```text
//! host ─ geo CNAMEs ─► a helper per location ─ weighted CNAMEs ─┬─► a load balancer
//!                                                               └─► a helper with the A and AAAA sets
//! ```
//!
//! Each step is left out where it would make no difference. No name gets a CNAME beside other data, so at the apex
//! a load balancer is an alias among the A sets.
//!
//! With the provider's own health checks, each address is a weighted set with a check. Standbys join with the weight 0,
//! which Route53 uses only once every other set of the name has failed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use pilotage_crds::names::digest;
use pilotage_crds::{Abilities, Location, Standby, alias_zone};

use crate::ownership::Zone;
use crate::provider_check::ProviderCheck;
use crate::record::{RecordSet, Routing, Type};
use crate::text::{excerpt, some_of};
use crate::weights::fit_weights;
use crate::{Failover, Host, Target, name};

/// Route53 allows 100 record sets for a name, and the default location takes one of them.
const MAX_LOCATIONS: usize = 99;

/// A target whose address can be published.
struct UsableTarget {
    /// A, AAAA or CNAME.
    kind: Type,
    value: String,
    weight: u64,
    location: Option<Location>,
}

/// The total weight of each address or hostname.
type Weights = BTreeMap<String, u64>;

/// The values that are returned together in one response, and their total weight.
type Answer = (Vec<String>, u64);

/// The record sets of one host, with notes on whatever could not be published as asked.
pub(crate) struct Layout<'a> {
    zone: &'a Zone,
    host: &'a Host,
    abilities: Abilities,
    /// The provider's own health checks, by address. There are none unless the host asks for them.
    checks: BTreeMap<String, ProviderCheck>,
    /// The addresses that can stand in for any others, if there are `checks`.
    spares: Vec<(Type, String)>,
    pub(crate) sets: Vec<RecordSet>,
    pub(crate) notes: Vec<String>,
}

impl<'a> Layout<'a> {
    pub(crate) fn of(zone: &'a Zone, host: &'a Host, abilities: Abilities) -> Self {
        let (checks, spares, sets, notes) = Default::default();
        let mut layout = Self { zone, host, abilities, checks, spares, sets, notes };
        let targets = layout.usable_targets(host.targets.iter());
        if let Some(failover) = &host.failover
            && failover.check.provider_checks
            && abilities == Abilities::Full
        {
            layout.use_provider_checks(failover);
        }
        layout.add_host(&targets.iter().collect::<Vec<_>>());
        layout.notes.sort();
        layout.notes.dedup();
        layout
    }

    /// The provider's health checks that the sets name.
    pub(crate) fn checks(&self) -> Vec<ProviderCheck> {
        let used: BTreeSet<_> = self.sets.iter().filter_map(|set| set.check.as_ref()).collect();
        self.checks.values().filter(|check| used.contains(&check.key())).cloned().collect()
    }

    /// Route53 has only one rank of standbys, so it gets the first.
    fn use_provider_checks(&mut self, failover: &Failover) {
        let probes = failover.probes(&self.host.name);
        self.checks = probes.map(|probe| (probe.address.clone(), ProviderCheck::of(&probe))).collect();
        let ranks = failover.endpoints.iter().map(|endpoint| endpoint.rank);
        let first = ranks.filter(|rank| (1..Standby::LAST_RESORT).contains(rank)).min().unwrap_or_default();
        let spares = failover.endpoints.iter().filter(|endpoint| endpoint.rank <= first);
        let spares = self.usable_targets(spares.map(|endpoint| &endpoint.target));
        self.spares = spares.into_iter().map(|spare| (spare.kind, spare.value)).collect();
    }

    fn is_apex(&self) -> bool {
        self.host.name == self.zone.domain
    }

    /// Parses the host's targets. An invalid target is skipped with a note, because a cluster that reports a bad
    /// address must not keep the others out of DNS.
    fn usable_targets<'t>(&mut self, given: impl Iterator<Item = &'t Target>) -> Vec<UsableTarget> {
        let mut targets = Vec::new();
        let mut left_out = BTreeMap::<_, BTreeSet<_>>::new();
        for target in given {
            let address = name::normal(&target.address);
            let parsed = match address.parse::<IpAddr>().map(|ip| ip.to_canonical()) {
                _ if target.weight == 0 => Err("a weight must be above 0"),
                Ok(ip) => Ok((if ip.is_ipv4() { Type::A } else { Type::Aaaa }, ip.to_string())),
                Err(_) if !name::is_hostname(&address) => Err("an address must be an IP address or a hostname"),
                Err(_) if address == self.host.name => Err("a name cannot point to itself"),
                Err(_) if self.is_apex() && self.abilities == Abilities::Full && alias_zone(&address).is_some() => {
                    Ok((Type::A, address))
                }
                Err(_) if self.is_apex() => Err("a zone's apex cannot point to a hostname; use a name below it"),
                Err(_) => Ok((Type::Cname, address)),
            };
            match parsed {
                Ok((kind, value)) => {
                    let location = target.geo.as_deref().and_then(|code| self.location_of(code));
                    targets.push(UsableTarget { kind, value, weight: target.weight.into(), location });
                }
                Err(reason) => {
                    let described = format!("{:?} of {}", excerpt(&target.address), target.cluster);
                    left_out.entry(reason).or_default().insert(described);
                }
            }
        }
        self.notes.extend(left_out.iter().map(|(reason, targets)| format!("left out {}: {reason}", some_of(targets))));
        targets
    }

    fn location_of(&mut self, code: &str) -> Option<Location> {
        if self.abilities == Abilities::Full {
            self.notes.extend(Location::warning_for(code));
            return Location::parse(code);
        }
        self.notes.push("this provider has no geo routing, so geo codes are ignored".into());
        None
    }

    /// Adds all the record sets of the host, with geo routing if the targets' locations differ.
    fn add_host(&mut self, targets: &[&UsableTarget]) {
        let host = self.host;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for target in targets {
            if let Some(location) = &target.location {
                groups.entry(location.clone()).or_default().push(*target);
            }
        }
        if groups.values().all(|group| group.len() == targets.len()) {
            return self.add_pool(&host.name, "ip", targets);
        }
        if targets.iter().any(|target| target.kind == Type::A && is_alias(&target.value)) {
            self.notes.push("at the apex, geo codes cannot be combined with load balancers and are ignored".into());
            return self.add_pool(&host.name, "ip", targets);
        }
        if groups.len() > MAX_LOCATIONS {
            groups = groups.into_iter().take(MAX_LOCATIONS).collect();
            self.notes.push(format!("only the first {MAX_LOCATIONS} geo codes are used"));
        }
        groups.insert(Location::Default, targets.to_vec());
        for (location, group) in groups {
            let tag = location.tag();
            if !self.is_apex() {
                let helper = self.zone.helper_name(&host.name, &tag);
                self.add_pool(&helper, &format!("{tag}-ip"), &group);
                self.add_alternative(&host.name, Type::Cname, &tag, Routing::Geo(location), [helper]);
                continue;
            }
            if !self.checks.is_empty() {
                self.notes
                    .push("at the apex, providerChecks cannot be combined with geo routing and is ignored".into());
            }
            for kind in [Type::A, Type::Aaaa] {
                let addresses = weights(&group, &kind);
                if !are_equal(&addresses) {
                    self.notes.push("at the apex, weights cannot be combined with geo routing and are ignored".into());
                }
                if !addresses.is_empty() {
                    self.add_alternative(&host.name, kind, &tag, Routing::Geo(location.clone()), addresses.into_keys());
                }
            }
        }
    }

    /// Adds the record sets that divide the traffic of `name` among `targets`. If the IP addresses need a helper name,
    /// that name is made from `ip_tag`.
    fn add_pool(&mut self, name: &str, ip_tag: &str, targets: &[&UsableTarget]) {
        let mut hostnames = weights(targets, &Type::Cname);
        // Both address families follow the same CNAME, so a cluster that has both must count only once.
        let sums = [Type::A, Type::Aaaa].map(|kind| weights(targets, &kind).values().sum::<u64>());
        let ip_weight = sums.into_iter().find(|sum| *sum > 0).unwrap_or_default();
        if self.abilities == Abilities::Plain {
            // Without weights, IP addresses win over hostnames, and otherwise the heaviest hostname wins.
            let heaviest = hostnames.iter().min_by_key(|(_, weight)| Reverse(**weight));
            let kept = match heaviest.map(|(hostname, _)| hostname.clone()) {
                Some(hostname) if ip_weight == 0 => hostnames.remove_entry(&hostname),
                _ => None,
            };
            if !hostnames.is_empty() {
                self.notes.push(format!(
                    "left out {}: this provider has no weights, so a name has either IP addresses or one hostname",
                    some_of(hostnames.keys())
                ));
            }
            hostnames = kept.into_iter().collect();
        }
        if hostnames.is_empty() {
            return self.add_addresses(name, targets);
        }
        if ip_weight > 0 {
            let helper = self.zone.helper_name(&self.host.name, ip_tag);
            self.add_addresses(&helper, targets);
            hostnames.insert(helper, ip_weight);
            if !self.checks.is_empty() {
                self.notes.push("the provider's checks do not move traffic from IP addresses to hostnames".into());
            }
            if targets.iter().all(|target| target.kind != Type::A) {
                self.notes.push("IPv4 clients get no address in the share of answers that goes to IPv6 targets".into());
            }
        }
        if self.add_checked(name, &Type::Cname, &hostnames) {
            return;
        }
        match hostnames.len() {
            1 => self.sets.push(RecordSet::simple(name, Type::Cname, self.host.ttl, hostnames.into_keys())),
            _ => self.add_weighted(
                name,
                &Type::Cname,
                hostnames.into_iter().map(|(hostname, weight)| (vec![hostname], weight)).collect(),
            ),
        }
    }

    /// Adds the A and AAAA sets at `name`.
    fn add_addresses(&mut self, name: &str, targets: &[&UsableTarget]) {
        for kind in [Type::A, Type::Aaaa] {
            let addresses = weights(targets, &kind);
            if self.add_checked(name, &kind, &addresses) {
                continue;
            }
            let is_plain = self.abilities == Abilities::Plain;
            if is_plain && !are_equal(&addresses) {
                self.notes.push("this provider has no weights, so the addresses get equal shares".into());
            }
            // Addresses of equal weight share one answer, and clients choose evenly among them. An alias needs an
            // answer of its own.
            let mut answers = BTreeMap::<_, Answer>::new();
            for (address, weight) in addresses {
                let group = (if is_plain { 0 } else { weight }, is_alias(&address).then(|| address.clone()));
                let (values, sum) = answers.entry(group).or_default();
                values.push(address);
                *sum += weight;
            }
            let mut answers: Vec<Answer> = answers.into_values().collect();
            if answers.len() > 1 {
                self.add_weighted(name, &kind, answers);
            } else if let Some((values, _)) = answers.pop() {
                self.add(RecordSet::simple(name, kind, self.host.ttl, values));
            }
        }
    }

    /// Adds one set for each address and each spare, with the provider's check. Returns false, and adds nothing, if the
    /// provider would have no choice to make.
    fn add_checked(&mut self, name: &str, kind: &Type, addresses: &Weights) -> bool {
        let spares = self.spares.iter().filter(|(other, value)| other == kind && !addresses.contains_key(value));
        let spares: BTreeSet<String> = spares.map(|(_, value)| value.clone()).collect();
        if self.checks.is_empty() || addresses.is_empty() || addresses.len() + spares.len() < 2 {
            return false;
        }
        let weights = fit_weights(&Vec::from_iter(addresses.values().copied()));
        for (address, weight) in addresses.keys().zip(weights).chain(spares.iter().map(|spare| (spare, 0))) {
            self.add_alternative(name, kind.clone(), address, Routing::Weighted(weight), [address.clone()]);
            if let Some(set) = self.sets.last_mut() {
                set.check = self.checks.get(address).map(ProviderCheck::key);
            }
        }
        true
    }

    fn add_weighted(&mut self, name: &str, kind: &Type, answers: Vec<Answer>) {
        let weights = fit_weights(&answers.iter().map(|(_, weight)| *weight).collect::<Vec<_>>());
        for ((values, _), weight) in answers.into_iter().zip(weights) {
            self.add_alternative(name, kind.clone(), &values[0].clone(), Routing::Weighted(weight), values);
        }
    }

    /// Adds a record set. An alias gets a TTL of 0, because it takes its TTL from the load balancer.
    fn add(&mut self, set: RecordSet) {
        self.sets.push(RecordSet { ttl: if set.alias().is_some() { 0 } else { set.ttl }, ..set });
    }

    /// Adds one of several weighted or geo sets at `name`. Its set identifier is stored at the provider, so the
    /// format must not change.
    fn add_alternative(
        &mut self,
        name: &str,
        kind: Type,
        label: &str,
        routing: Routing,
        values: impl IntoIterator<Item = String>,
    ) {
        let id = format!("{}-{}", &label[..label.len().min(64)], &digest([name, kind.as_str(), label])[..16]);
        let mut set = RecordSet { routing, ..RecordSet::simple(name, kind, self.host.ttl, values) };
        set.key.id = Some(id);
        self.add(set);
    }
}

fn weights(targets: &[&UsableTarget], kind: &Type) -> Weights {
    let mut weights = Weights::new();
    for target in targets.iter().filter(|target| target.kind == *kind) {
        *weights.entry(target.value.clone()).or_default() += target.weight;
    }
    weights
}

fn is_alias(value: &str) -> bool {
    alias_zone(value).is_some()
}

fn are_equal(weights: &Weights) -> bool {
    weights.values().min() == weights.values().max()
}
