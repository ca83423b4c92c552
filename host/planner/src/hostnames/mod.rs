//! Whose a hostname is. Zones, certificates, DNS and Deliveries all ask here.
//!
//! A name is a tenant's by a [title](Titles), and otherwise by the first [claim](Claims) on a shared cluster.

mod claims;
mod titles;

use std::collections::BTreeMap;

pub(crate) use self::claims::{Claims, Denial, Question, Standing};
pub(crate) use self::titles::Titles;

/// A name with its labels in reverse, so that in a sorted map all that lies below it comes right after it.
fn reversed(name: &str) -> String {
    name.rsplit('.').collect::<Vec<_>>().join(".")
}

/// The entries of such a map that lie below a domain.
fn below<'a, T>(map: &'a BTreeMap<String, T>, domain: &str) -> impl Iterator<Item = (&'a String, &'a T)> + use<'a, T> {
    let prefix = format!("{}.", reversed(domain));
    map.range(prefix.clone()..).take_while(move |(name, _)| name.starts_with(&prefix))
}
