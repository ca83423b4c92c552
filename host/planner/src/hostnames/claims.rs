//! The names that gateways have on shared clusters, and whether another may join them.
//!
//! What is served gives way only to a claim by the name's owner. A title alone takes nothing down, since
//! it can change by accident.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::Key;

use super::{Titles, below, reversed};
use crate::zone::{is_within, suffixes};

/// How far a claim has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is in a plan or in a GatewayPlacement.
    Decided,
    /// It is in a Delivery, which no tenant can write.
    Delivered,
}

/// May a gateway use this name on shared clusters?
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Question {
    pub(crate) name: String,
    /// The gateway's namespace, and those that have brought it this name in a ListenerSet or on a key.
    pub(crate) namespaces: BTreeSet<String>,
    /// Whether a Delivery that lists no names has it already.
    pub(crate) is_served: bool,
}

/// Why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    Titled,
    Claimed,
}

impl Denial {
    /// No message names the other tenant.
    pub(crate) fn describe(self, name: &str) -> String {
        match self {
            Self::Titled => format!("{name} is in, or covers, a zone, subdomain or grant that is not this tenant's"),
            Self::Claimed => format!("{name} is, or overlaps, a name that another tenant has on the shared clusters"),
        }
    }
}

/// For each name, how often each gateway has it with each standing.
#[derive(Default)]
pub(crate) struct Claims(BTreeMap<String, BTreeMap<(Key, Standing), usize>>);

/// One side of a dispute.
struct Party<'a> {
    namespace: &'a str,
    name: String,
    standing: Option<Standing>,
}

impl Party<'_> {
    fn rank(&self, titles: &Titles) -> (bool, bool) {
        let is_delivered = self.standing == Some(Standing::Delivered);
        (titles.gives(self.namespace, &self.name), is_delivered && titles.entitles(self.namespace, &self.name))
    }

    /// A wildcard does not push out the names below it, except in its tenant's own subdomain: a wide grant
    /// must not take over what a narrower one has lost by accident.
    fn outranks(&self, other: &Self, titles: &Titles) -> bool {
        let is_covered = other.name.strip_prefix("*.").is_some_and(|domain| is_within(&self.name, domain));
        (self.name == other.name || is_covered || titles.is_in_subdomain_of(self.namespace, &other.name))
            && !titles.is_admin(self.namespace)
            && self.rank(titles) > other.rank(titles)
    }
}

impl Claims {
    /// Replaces one list of a gateway's names with another. Returns the gateways of other namespaces that have
    /// names that overlap the new ones, and whether the gateway has let go of any.
    pub(crate) fn replace(
        &mut self,
        gateway: &Key,
        standing: Standing,
        old: &[String],
        new: &[String],
    ) -> (BTreeSet<Key>, bool) {
        let (holder, mut rivals, mut has_released) = ((gateway.clone(), standing), BTreeSet::new(), false);
        if old == new {
            return (rivals, has_released);
        }
        for name in new {
            let count = self.0.entry(reversed(name)).or_default().entry(holder.clone()).or_default();
            *count += 1;
            if *count == 1 {
                let others = self.overlapping(name).map(|(_, other, _)| other);
                rivals.extend(others.filter(|other| other.namespace != gateway.namespace).cloned());
            }
        }
        for name in old.iter().map(|name| reversed(name)) {
            let Some(holders) = self.0.get_mut(&name) else { continue };
            match holders.get_mut(&holder) {
                Some(count @ 2..) => *count -= 1,
                _ => has_released |= holders.remove(&holder).is_some(),
            }
            if holders.is_empty() {
                self.0.remove(&name);
            }
        }
        (rivals, has_released)
    }

    /// The claims on this name, on the wildcards that cover it, and on what it covers. The names are reversed.
    fn overlapping<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a String, &'a Key, Standing)> {
        let wildcards = suffixes(name).skip(1).map(|domain| format!("{}.*", reversed(domain)));
        let above = wildcards.chain([reversed(name)]).filter_map(|name| self.0.get_key_value(&name));
        let covered = name.strip_prefix("*.").into_iter().flat_map(|domain| below(&self.0, domain));
        above
            .chain(covered)
            .flat_map(|(name, holders)| holders.keys().map(move |(gateway, standing)| (name, gateway, *standing)))
    }

    /// Answers for a gateway in `namespace`.
    pub(crate) fn deny(&self, titles: &Titles, namespace: &str, question: &Question) -> Option<Denial> {
        let Question { name, namespaces, is_served } = question;
        if namespaces.iter().any(|namespace| titles.is_admin(namespace)) {
            return None;
        }
        let holders = self.0.get(&reversed(name)).into_iter().flat_map(BTreeMap::keys);
        let own = holders.filter(|(gateway, _)| gateway.namespace == namespace).map(|(_, standing)| *standing);
        let standing = own.max().max(is_served.then_some(Standing::Delivered));
        if standing.is_none() && titles.bars(namespaces, name) {
            return Some(Denial::Titled);
        }
        let asker = |namespace| Party { namespace, name: name.clone(), standing };
        let mut rivals = self.overlapping(name).filter(|(_, gateway, _)| !namespaces.contains(&gateway.namespace));
        let is_beaten = rivals.any(|(claimed, gateway, theirs)| {
            let rival = Party { namespace: &gateway.namespace, name: reversed(claimed), standing: Some(theirs) };
            namespaces.iter().all(|namespace| {
                let asker = asker(namespace);
                // The admin's wildcard lies over all the tenants' subdomains.
                let is_exempt = titles.is_admin(rival.namespace) && titles.entitles(namespace, name);
                let is_later = standing < rival.standing && !is_exempt && !asker.outranks(&rival, titles);
                is_later || rival.outranks(&asker, titles)
            })
        });
        is_beaten.then_some(Denial::Claimed)
    }
}
