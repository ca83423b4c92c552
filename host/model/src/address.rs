//! The addresses at which a cluster serves a gateway: IP addresses and hostnames.

use std::collections::BTreeSet;
use std::net::IpAddr;

use pilotage_crds::Address;

use crate::hostname::{is_domain, normalise};
use crate::text::quote;

/// The most addresses that Gateway API allows in a Gateway's status.
pub const MAX_ADDRESSES: usize = 16;

/// Gives an address the Gateway API type that its text implies.
pub fn typed(text: &str) -> Address {
    let kind = if text.parse::<IpAddr>().is_ok() { "IPAddress" } else { "Hostname" };
    Address { kind: kind.to_owned(), value: text.to_owned() }
}

/// Reads a comma-separated list, such as the annotation [`pilotage_crds::names::ADDRESSES`].
pub fn parse_list(list: &str) -> Result<BTreeSet<String>, String> {
    let mut addresses = BTreeSet::new();
    for text in list.split(',').map(str::trim).filter(|text| !text.is_empty()) {
        match canonical(&typed(text)) {
            Some(address) if is_address(text) => addresses.insert(address),
            _ => return Err(format!("{} is not an IP address or a hostname without a port", quote(text))),
        };
    }
    if (1..=MAX_ADDRESSES).contains(&addresses.len()) {
        Ok(addresses)
    } else {
        Err(format!("give 1 to {MAX_ADDRESSES} addresses, separated by commas"))
    }
}

/// Returns the one spelling of an address that DNS records use, or `None` if DNS cannot carry it.
pub fn canonical(address: &Address) -> Option<String> {
    match address.kind.as_str() {
        "IPAddress" => {
            let ip = address.value.parse::<IpAddr>().ok()?.to_canonical();
            (!ip.is_unspecified()).then(|| ip.to_string())
        }
        "Hostname" => Some(normalise(&address.value)).filter(|name| is_domain(name) && is_address(name)),
        _ => None,
    }
}

/// Whether this is an IP address or a hostname. A name that ends in a number is taken for a mistyped IP address.
pub fn is_address(text: &str) -> bool {
    let name = normalise(text);
    let last = name.rsplit('.').next().unwrap_or_default();
    text.parse::<IpAddr>().is_ok() || (is_domain(&name) && !last.bytes().all(|byte| byte.is_ascii_digit()))
}
