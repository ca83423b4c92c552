//! Works out the share of answers that clients will see for each address, given what the provider supports.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pilotage_crds::{Abilities, Location};

use super::endpoints::Candidate;
use crate::address::{Family, ZonedHost};

pub(super) const DISPLACED: &str = "the provider cannot answer with it beside the host's other addresses";

/// The indexes of the candidates that have a weight, but that the provider cannot publish together with the others.
pub(super) fn displaced(candidates: &[Candidate<'_>], zoned: ZonedHost<'_>) -> Vec<usize> {
    let published = || candidates.iter().enumerate().filter(|(_, candidate)| candidate.weight > 0);
    let hostnames = published().filter(|(_, candidate)| candidate.family == Family::Hostname);
    let Some((_, best)) =
        hostnames.min_by_key(|(_, candidate)| (Reverse(candidate.weight), candidate.published() == 0))
    else {
        return Vec::new();
    };
    let has_v4 = published().any(|(_, candidate)| candidate.family == Family::V4);
    let is_displaced = |candidate: &Candidate<'_>| match candidate.family {
        Family::V4 => false,
        // With no IPv4 address, the answers that lead to an IPv6 address would leave IPv4 clients with nothing.
        Family::V6 => !has_v4,
        // Without weights, a name has either IP addresses or one hostname.
        Family::Hostname => zoned.abilities == Abilities::Plain && (has_v4 || candidate.address != best.address),
    };
    published().filter(|(_, candidate)| is_displaced(candidate)).map(|(index, _)| index).collect()
}

/// Whether a weight of 1 would give this candidate only a tiny share of the answers, for every kind of client.
pub(super) fn can_be_sliver(candidate: &Candidate<'_>, all: &[Candidate<'_>], zoned: ZonedHost<'_>) -> bool {
    let outweighs = |other: &Candidate<'_>| {
        other.weight > 0
            && other.is_healthy()
            && (other.family == candidate.family || (candidate.family != Family::V6 && other.family != Family::V6))
    };
    let is_located = zoned.abilities == Abilities::Full && all.iter().any(|other| other.location().is_some());
    zoned.abilities != Abilities::Plain && !is_located && all.iter().any(outweighs)
}

/// Gives each published candidate its share. Returns a note for the user if the provider ignores the weights.
pub(super) fn divide(candidates: &mut [Candidate<'_>], zoned: ZonedHost<'_>) -> Option<&'static str> {
    let mut published: Vec<_> = candidates.iter_mut().filter(|candidate| candidate.weight > 0).collect();
    let locations: BTreeSet<Option<Location>> = published.iter().map(|candidate| candidate.location()).collect();
    let has_alias = published.iter().any(|candidate| candidate.address.parse::<std::net::IpAddr>().is_err());
    let limit = match zoned.abilities {
        Abilities::Plain => Some("this provider has no weights, so the addresses get equal shares"),
        Abilities::Full if zoned.is_apex && locations.len() > 1 && !has_alias => {
            Some("at the apex, weights cannot be combined with geo routing, so the addresses get equal shares")
        }
        _ => None,
    };
    let weighted = shares(&published, |candidate| candidate.exact_weight);
    let given = match limit {
        // Several clusters can report the same address, which is published only once.
        Some(_) => shares(&published, |candidate| {
            1.0 / published.iter().filter(|other| other.address == candidate.address).count() as f64
        }),
        None => weighted.clone(),
    };
    for (candidate, share) in published.iter_mut().zip(&given) {
        candidate.share = Some(*share);
    }
    if weighted == given { None } else { limit }
}

/// IPv4 addresses and hostnames share the answers. IPv6 addresses share the answers that do not lead to a hostname.
fn shares(published: &[&mut Candidate<'_>], weight: impl Fn(&Candidate<'_>) -> f64) -> Vec<f64> {
    let sum = |family: Family| {
        published.iter().filter(|candidate| candidate.family == family).map(|candidate| weight(candidate)).sum::<f64>()
    };
    let (v4, v6, hostnames) = (sum(Family::V4), sum(Family::V6), sum(Family::Hostname));
    let left_for_v6 = if hostnames > 0.0 { v4 / (v4 + hostnames) } else { 1.0 };
    let share = |candidate: &&mut Candidate<'_>| match candidate.family {
        Family::V6 => left_for_v6 * weight(candidate) / v6,
        _ => weight(candidate) / (v4 + hostnames),
    };
    published.iter().map(|candidate| (share(candidate) * 1e6).round().max(1.0) / 1e6).collect()
}
