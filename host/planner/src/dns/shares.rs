//! From weights to what clients get, as far as the provider's abilities go.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pilotage_crds::{Abilities, Location};

use super::address::{Family, Place};
use super::endpoints::Candidate;

pub(super) const DISPLACED: &str = "the provider cannot answer with it beside the host's other addresses";

/// The places of the candidates that have a weight, and that the provider cannot give beside the others.
pub(super) fn displaced(candidates: &[Candidate<'_>], place: Place<'_>) -> Vec<usize> {
    let published = || candidates.iter().enumerate().filter(|(_, it)| it.weight > 0);
    let hostnames = published().filter(|(_, it)| it.family == Family::Hostname);
    let Some((_, best)) = hostnames.min_by_key(|(_, it)| (Reverse(it.weight), it.published() == 0)) else {
        return Vec::new();
    };
    let has_v4 = published().any(|(_, it)| it.family == Family::V4);
    let is_displaced = |candidate: &Candidate<'_>| match candidate.family {
        Family::V4 => false,
        // The answers that lead to it would leave IPv4 clients with nothing.
        Family::V6 => !has_v4,
        // Without weights, a name has either IP addresses or one hostname.
        Family::Hostname => place.abilities == Abilities::Plain && (has_v4 || candidate.address != best.address),
    };
    published().filter(|(_, it)| is_displaced(it)).map(|(index, _)| index).collect()
}

/// Whether a weight of 1 keeps this candidate to a sliver of the answers, whichever clients ask.
pub(super) fn can_be_sliver(candidate: &Candidate<'_>, all: &[Candidate<'_>], place: Place<'_>) -> bool {
    let outweighs = |other: &Candidate<'_>| {
        other.weight > 0
            && other.is_healthy()
            && (other.family == candidate.family || (candidate.family != Family::V6 && other.family != Family::V6))
    };
    let is_located = place.abilities == Abilities::Full && all.iter().any(|it| it.location().is_some());
    place.abilities != Abilities::Plain && !is_located && all.iter().any(outweighs)
}

/// Gives each published candidate its share. Returns what to tell the user, if the weights are lost on the provider.
pub(super) fn divide(candidates: &mut [Candidate<'_>], place: Place<'_>) -> Option<&'static str> {
    let mut published: Vec<_> = candidates.iter_mut().filter(|candidate| candidate.weight > 0).collect();
    let locations: BTreeSet<Option<Location>> = published.iter().map(|candidate| candidate.location()).collect();
    let has_alias = published.iter().any(|it| it.address.parse::<std::net::IpAddr>().is_err());
    let limit = match place.abilities {
        Abilities::Plain => Some("this provider has no weights, so the addresses get equal shares"),
        Abilities::Full if place.is_apex && locations.len() > 1 && !has_alias => {
            Some("at the apex, weights cannot be combined with geo routing, so the addresses get equal shares")
        }
        _ => None,
    };
    let weighted = shares(&published, |candidate| candidate.exact_weight);
    let given = match limit {
        // Clusters can report one address, which is then one record.
        Some(_) => {
            shares(&published, |it| 1.0 / published.iter().filter(|other| other.address == it.address).count() as f64)
        }
        None => weighted.clone(),
    };
    published.iter_mut().zip(&given).for_each(|(candidate, share)| candidate.share = Some(*share));
    limit.filter(|_| weighted != given)
}

/// IPv4 addresses and hostnames share the answers. IPv6 addresses share those that lead to no hostname.
fn shares(published: &[&mut Candidate<'_>], weight: impl Fn(&Candidate<'_>) -> f64) -> Vec<f64> {
    let sum = |family: Family| published.iter().filter(|it| it.family == family).map(|it| weight(it)).sum::<f64>();
    let (v4, v6, hostnames) = (sum(Family::V4), sum(Family::V6), sum(Family::Hostname));
    let left_for_v6 = if hostnames > 0.0 { v4 / (v4 + hostnames) } else { 1.0 };
    let share = |candidate: &&mut Candidate<'_>| match candidate.family {
        Family::V6 => left_for_v6 * weight(candidate) / v6,
        _ => weight(candidate) / (v4 + hostnames),
    };
    published.iter().map(|candidate| (share(candidate) * 1e6).round().max(1.0) / 1e6).collect()
}
