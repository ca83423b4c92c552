//! The names that gateways claim on shared clusters, and whether a further claim is allowed.
//!
//! A name that is being served gives way only to a claim by its owner. Ownership alone removes nothing, because it can
//! change by accident.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::Key;
use pilotage_model::hostname::{is_within, suffixes};

use super::owners::DomainOwners;
use super::{below, reversed};

/// How far a claim has come. A later state beats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ClaimState {
    /// The name is in a plan or in a GatewayPlacement.
    Decided,
    /// The name is in a Delivery, which no tenant can write.
    Delivered,
}

/// A gateway's request to use a name on the shared clusters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClaimRequest {
    pub(crate) name: String,
    /// The gateway's namespace, and the namespaces that bring it this name through a ListenerSet or a key.
    pub(crate) namespaces: BTreeSet<String>,
    /// Whether the name is already served by a Delivery that was stored without a list of names.
    pub(crate) is_served: bool,
    /// Whether a route asks for the name on one of the admin's gateways. `namespaces` then has only the route's, and
    /// nothing is claimed.
    pub(crate) is_guest: bool,
}

/// Why a claim is refused: another tenant owns the name, or has claimed it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    OwnedByAnother,
    ClaimedByAnother,
}

impl Denial {
    /// The message for the tenant. It never names the other tenant.
    pub(crate) fn describe(self, name: &str) -> String {
        match self {
            Self::OwnedByAnother => {
                format!("{name} is in, or covers, a zone, subdomain or grant that is not this tenant's")
            }
            Self::ClaimedByAnother => {
                format!("{name} is, or overlaps, a name that another tenant has on the shared clusters")
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Claims {
    /// For each name, how many times each gateway claims it in each state.
    by_name: BTreeMap<String, BTreeMap<(Key, ClaimState), usize>>,
    /// The names that a hub has denied to a tenant whose preview cannot see the other tenants.
    pub(crate) supposed: BTreeMap<String, Denial>,
}

/// One of two gateways whose names overlap.
struct Claimant<'a> {
    namespace: &'a str,
    name: String,
    state: Option<ClaimState>,
}

impl Claimant<'_> {
    fn rank(&self, owners: &DomainOwners) -> (bool, bool) {
        let is_delivered = self.state == Some(ClaimState::Delivered);
        (
            owners.is_assigned_to(self.namespace, &self.name),
            is_delivered && owners.is_owned_by(self.namespace, &self.name),
        )
    }

    /// Whether this claim displaces the other. A wildcard displaces the names below it only in its tenant's own
    /// subdomain, because a wide grant must not take over names whose narrower grant was lost by accident.
    fn outranks(&self, other: &Self, owners: &DomainOwners) -> bool {
        let is_covered = other.name.strip_prefix("*.").is_some_and(|domain| is_within(&self.name, domain));
        (self.name == other.name || is_covered || owners.is_in_subdomain_of(self.namespace, &other.name))
            && !owners.is_admin(self.namespace)
            && self.rank(owners) > other.rank(owners)
    }
}

impl Claims {
    /// Replaces one of a gateway's lists of names. Returns the gateways in other namespaces whose names overlap the new
    /// ones, and whether any name was released.
    pub(crate) fn replace(
        &mut self,
        gateway: &Key,
        state: ClaimState,
        old: &[String],
        new: &[String],
    ) -> (BTreeSet<Key>, bool) {
        let (holder, mut competitors, mut has_released) = ((gateway.clone(), state), BTreeSet::new(), false);
        if old == new {
            return (competitors, has_released);
        }
        for name in new {
            let count = self.by_name.entry(reversed(name)).or_default().entry(holder.clone()).or_default();
            *count += 1;
            if *count == 1 {
                let others = self.overlapping(name).map(|(_, other, _)| other);
                competitors.extend(others.filter(|other| other.namespace != gateway.namespace).cloned());
            }
        }
        for name in old.iter().map(|name| reversed(name)) {
            let Some(holders) = self.by_name.get_mut(&name) else { continue };
            match holders.get_mut(&holder) {
                Some(count @ 2..) => *count -= 1,
                _ => has_released |= holders.remove(&holder).is_some(),
            }
            if holders.is_empty() {
                self.by_name.remove(&name);
            }
        }
        (competitors, has_released)
    }

    /// The claims on this name, on the wildcards that cover it, and on the names that it covers. The returned names are
    /// reversed.
    fn overlapping<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a String, &'a Key, ClaimState)> {
        let wildcards = suffixes(name).skip(1).map(|domain| format!("{}.*", reversed(domain)));
        let above = wildcards.chain([reversed(name)]).filter_map(|name| self.by_name.get_key_value(&name));
        let covered = name.strip_prefix("*.").into_iter().flat_map(|domain| below(&self.by_name, domain));
        above
            .chain(covered)
            .flat_map(|(name, holders)| holders.keys().map(move |(gateway, state)| (name, gateway, *state)))
    }

    /// Decides the request of a gateway in `namespace`. Returns `None` if it is allowed.
    pub(crate) fn deny(&self, owners: &DomainOwners, namespace: &str, request: &ClaimRequest) -> Option<Denial> {
        let ClaimRequest { name, namespaces, is_served, is_guest } = request;
        if namespaces.iter().any(|namespace| owners.is_admin(namespace)) {
            return None;
        }
        if let Some(denial) = self.supposed.get(name) {
            return Some(*denial);
        }
        if *is_guest {
            let is_third = |holder: &Key| holder.namespace != namespace && !namespaces.contains(&holder.namespace);
            let is_claimed = || self.overlapping(name).any(|(_, holder, _)| is_third(holder));
            let owned = owners.belongs_to_others(namespaces, name).then_some(Denial::OwnedByAnother);
            return owned.or_else(|| is_claimed().then_some(Denial::ClaimedByAnother));
        }
        let holders = self.by_name.get(&reversed(name)).into_iter().flat_map(BTreeMap::keys);
        let own = holders.filter(|(gateway, _)| gateway.namespace == namespace).map(|(_, state)| *state);
        let state = own.max().max(is_served.then_some(ClaimState::Delivered));
        if state.is_none() && owners.belongs_to_others(namespaces, name) {
            return Some(Denial::OwnedByAnother);
        }
        let asker = |namespace| Claimant { namespace, name: name.clone(), state };
        let mut competitors = self.overlapping(name).filter(|(_, gateway, _)| !namespaces.contains(&gateway.namespace));
        let is_beaten = competitors.any(|(claimed, gateway, theirs)| {
            let competitor = Claimant { namespace: &gateway.namespace, name: reversed(claimed), state: Some(theirs) };
            namespaces.iter().all(|namespace| {
                let asker = asker(namespace);
                // The admin's wildcard covers every tenant's subdomain, and must not block them.
                let is_exempt = owners.is_admin(competitor.namespace) && owners.is_owned_by(namespace, name);
                let is_later = state < competitor.state && !is_exempt && !asker.outranks(&competitor, owners);
                is_later || competitor.outranks(&asker, owners)
            })
        });
        is_beaten.then_some(Denial::ClaimedByAnother)
    }
}
