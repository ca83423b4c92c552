//! A cluster's addresses, and which of them a zone's provider can publish.

use std::collections::BTreeSet;
use std::net::IpAddr;

use pilotage_crds::{Abilities, DeliveryStatus, alias_zone, names};
use pilotage_model::address::canonical;

use crate::stages::targets::Target;
use crate::zone::Zone;

/// The kind of DNS record that leads to an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    V4,
    V6,
    /// A CNAME, which clients of both families follow.
    Hostname,
}

/// A host, with what its zone's provider can publish for it.
#[derive(Clone, Copy)]
pub(crate) struct ZonedHost<'a> {
    pub(crate) host: &'a str,
    pub(crate) abilities: Abilities,
    pub(crate) is_apex: bool,
}

impl<'a> ZonedHost<'a> {
    pub(crate) fn new(host: &'a str, zone: &Zone) -> Self {
        Self { host, abilities: zone.spec.provider.abilities(), is_apex: host == zone.domain() }
    }

    /// The family of an address. At a zone's apex a hostname can only be published as an alias among the A records.
    pub(crate) fn family(self, address: &str) -> Family {
        match address.parse() {
            Ok(IpAddr::V6(_)) => Family::V6,
            Err(_) if !self.is_apex => Family::Hostname,
            _ => Family::V4,
        }
    }
}

/// Why clients cannot be sent to this address of a cluster. Without `zoned`, only the reasons that apply to every zone
/// are checked.
pub(crate) fn unusable_reason(address: &str, target: &Target, zoned: Option<ZonedHost<'_>>) -> Option<&'static str> {
    let gateway = target.rendered.as_ref().and_then(|rendered| rendered.objects.first()?.id());
    let mut labels = address.split('.').skip(1);
    let is_service = labels.next() == gateway.map(|id| id.key.namespace.as_str()) && labels.next() == Some("svc");
    match zoned {
        _ if address.parse::<IpAddr>().is_ok() => None,
        _ if is_service || address.ends_with(".local") || address.ends_with(".svc") => Some(
            "it resolves only inside the cluster; give the Gateway a load balancer, or annotate the cluster's Secret \
             with pilotage.dev/addresses",
        ),
        Some(zoned) if zoned.host == address => Some("a name cannot lead to itself"),
        Some(zoned) if zoned.is_apex && (zoned.abilities != Abilities::Full || alias_zone(address).is_none()) => Some(
            "a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the \
             cluster's Secret with pilotage.dev/addresses",
        ),
        _ => None,
    }
}

/// The addresses in the cluster's annotation, or else in its report. Returns `None` while the annotation is invalid.
pub(crate) fn addresses_of(target: &Target, report: Option<&DeliveryStatus>) -> Option<BTreeSet<String>> {
    match target.cluster.annotations.get(names::ADDRESSES) {
        Some(list) => pilotage_model::address::parse_list(list).ok(),
        None => Some(report.iter().flat_map(|report| &report.addresses).filter_map(canonical).collect()),
    }
}
