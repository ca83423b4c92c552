//! A cluster's addresses, and which of them a zone's provider can publish.

use std::collections::BTreeSet;
use std::net::IpAddr;

use pilotage_crds::{Abilities, Address, DeliveryStatus, alias_zone, names};

use crate::plan::Target;
use crate::text::quote;
use crate::zone::{Zone, is_domain, normalise};

/// As many as a Gateway's status can have.
const MAX_ADDRESSES: usize = 16;

/// What kind of record leads to an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    V4,
    V6,
    /// A CNAME, which clients of both families follow.
    Hostname,
}

/// A host, and what its provider can do there.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(super) host: &'a str,
    pub(super) abilities: Abilities,
    pub(super) is_apex: bool,
}

impl<'a> Place<'a> {
    pub(crate) fn new(host: &'a str, zone: &Zone) -> Self {
        Self { host, abilities: zone.spec.provider.abilities(), is_apex: host == zone.domain() }
    }

    /// At the apex, a hostname can only be an alias among the A records.
    pub(super) fn family(self, address: &str) -> Family {
        match address.parse() {
            Ok(IpAddr::V6(_)) => Family::V6,
            Err(_) if !self.is_apex => Family::Hostname,
            _ => Family::V4,
        }
    }
}

/// Why clients cannot be sent to this address of a cluster, at this place or, without a zone, at all.
pub(crate) fn obstacle(address: &str, target: &Target, place: Option<Place<'_>>) -> Option<&'static str> {
    let gateway = target.parcel.as_ref().and_then(|parcel| parcel.objects.first()?.id());
    let mut labels = address.split('.').skip(1);
    let is_service = labels.next() == gateway.map(|id| id.key.namespace.as_str()) && labels.next() == Some("svc");
    match place {
        _ if address.parse::<IpAddr>().is_ok() => None,
        _ if is_service || address.ends_with(".local") || address.ends_with(".svc") => Some(
            "it resolves only inside the cluster; give the Gateway a load balancer, or annotate the cluster's Secret \
             with pilotage.dev/addresses",
        ),
        Some(place) if place.host == address => Some("a name cannot lead to itself"),
        Some(place) if place.is_apex && (place.abilities != Abilities::Full || alias_zone(address).is_none()) => Some(
            "a zone's apex cannot lead to a hostname, but for an AWS load balancer's on Route53; annotate the \
             cluster's Secret with pilotage.dev/addresses",
        ),
        _ => None,
    }
}

/// Those of the cluster's annotation, or else of its report. `None` while the annotation cannot be read.
pub(crate) fn addresses_of(target: &Target, report: Option<&DeliveryStatus>) -> Option<BTreeSet<String>> {
    match target.cluster.annotations.get(names::ADDRESSES) {
        Some(list) => read_addresses(list).ok(),
        None => Some(report.iter().flat_map(|report| &report.addresses).filter_map(spell).collect()),
    }
}

/// Reads the annotation [`names::ADDRESSES`].
pub(crate) fn read_addresses(list: &str) -> Result<BTreeSet<String>, String> {
    let read = |text: &str| {
        let kind = if text.parse::<IpAddr>().is_ok() { "IPAddress" } else { "Hostname" };
        let spelt = spell(&Address { kind: kind.to_owned(), value: text.to_owned() }).filter(|_| is_address(text));
        spelt.ok_or_else(|| format!("{} is not an IP address or a hostname without a port", quote(text)))
    };
    let addresses: BTreeSet<String> =
        list.split(',').map(str::trim).filter(|text| !text.is_empty()).map(read).collect::<Result<_, _>>()?;
    if (1..=MAX_ADDRESSES).contains(&addresses.len()) {
        Ok(addresses)
    } else {
        Err(format!("give 1 to {MAX_ADDRESSES} addresses, separated by commas"))
    }
}

/// An address in one spelling, if it is of a kind that DNS has.
fn spell(address: &Address) -> Option<String> {
    match address.kind.as_str() {
        "IPAddress" => {
            let ip = address.value.parse::<IpAddr>().ok()?.to_canonical();
            (!ip.is_unspecified()).then(|| ip.to_string())
        }
        "Hostname" => Some(normalise(&address.value)).filter(|name| is_domain(name) && is_address(name)),
        _ => None,
    }
}

/// Whether this is an IP address or a hostname. What looks like a mistyped IP address is neither.
pub fn is_address(text: &str) -> bool {
    let name = normalise(text);
    let last = name.rsplit('.').next().unwrap_or_default();
    text.parse::<IpAddr>().is_ok() || (is_domain(&name) && !last.bytes().all(|byte| byte.is_ascii_digit()))
}
