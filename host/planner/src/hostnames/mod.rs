//! Decides which tenant a hostname belongs to. Zones, certificates, DNS and Deliveries all ask here.
//!
//! A name belongs to the [owner of its domain](DomainOwners). If there is none, it belongs to the first [claim](Claims)
//! on a shared cluster.

mod claims;
mod owners;

use std::collections::BTreeMap;

pub(crate) use self::claims::{ClaimRequest, ClaimState, Claims, Denial};
pub(crate) use self::owners::DomainOwners;

/// Reverses a name's labels, so that in a sorted map the names below a domain come right after it.
fn reversed(name: &str) -> String {
    name.rsplit('.').collect::<Vec<_>>().join(".")
}

/// The entries below a domain, in a map whose keys are reversed names.
fn below<'a, T>(map: &'a BTreeMap<String, T>, domain: &str) -> impl Iterator<Item = (&'a String, &'a T)> + use<'a, T> {
    let prefix = format!("{}.", reversed(domain));
    map.range(prefix.clone()..).take_while(move |(name, _)| name.starts_with(&prefix))
}
