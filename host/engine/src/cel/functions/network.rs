//! Kubernetes' IP address and CIDR functions.

use std::net::IpAddr;

use cel_interpreter::ExecutionError;
use ipnet::IpNet;

use super::Extension::{Cidr, Ip};
use super::{Arg, CallResult, boolean, integer};
use crate::cel::errors::{error, quoted};

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    Some(match (name, args) {
        ("ip", [Arg::Text(text)]) => address(text).map(|address| Box::new(Ip(address)) as _),
        ("isIP", [Arg::Text(text)]) => Ok(boolean(address(text).is_ok())),
        ("ip.isCanonical", [Arg::Text(text)]) => address(text).map(|address| boolean(address.to_string() == *text)),
        ("family", [Arg::Extension(Ip(address))]) => Ok(integer(if address.is_ipv4() { 4 } else { 6 })),
        (_, [Arg::Extension(Ip(address))]) => Ok(boolean(is_of_class(name, *address)?)),
        ("cidr", [Arg::Text(text)]) => network(text).map(|network| Box::new(Cidr(network)) as _),
        ("isCIDR", [Arg::Text(text)]) => Ok(boolean(network(text).is_ok())),
        (_, [Arg::Extension(Cidr(outer)), rest @ ..]) => match (name, rest) {
            ("ip", []) => Ok(Box::new(Ip(outer.addr()))),
            ("masked", []) => Ok(Box::new(Cidr(outer.trunc()))),
            ("prefixLength", []) => Ok(integer(outer.prefix_len().into())),
            ("containsIP", [Arg::Extension(Ip(inner))]) => Ok(boolean(outer.contains(inner))),
            ("containsIP", [Arg::Text(text)]) => address(text).map(|inner| boolean(outer.contains(&inner))),
            ("containsCIDR", [Arg::Extension(Cidr(inner))]) => Ok(boolean(outer.contains(inner))),
            ("containsCIDR", [Arg::Text(text)]) => network(text).map(|inner| boolean(outer.contains(&inner))),
            _ => return None,
        },
        _ => return None,
    })
}

/// Parses an IP address. Like Kubernetes, this refuses zones, leading zeros and IPv4-mapped addresses.
fn address(text: &str) -> Result<IpAddr, ExecutionError> {
    let parsed = text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address);
    parsed.ok_or_else(|| error(format!("{} is not an IP address, such as 192.0.2.1", quoted(text))))
}

fn network(text: &str) -> Result<IpNet, ExecutionError> {
    let parsed = text.split_once('/').and_then(|(host, digits)| {
        let bits = digits.parse().ok().filter(|bits: &u8| bits.to_string() == digits)?;
        IpNet::new(address(host).ok()?, bits).ok()
    });
    parsed.ok_or_else(|| error(format!("{} is not a CIDR, such as 192.0.2.0/24", quoted(text))))
}

fn is_of_class(class: &str, address: IpAddr) -> Option<bool> {
    let (link_local, link_local_multicast, broadcast) = match address {
        IpAddr::V4(v4) => (v4.is_link_local(), matches!(v4.octets(), [224, 0, 0, _]), v4.is_broadcast()),
        IpAddr::V6(v6) => (v6.is_unicast_link_local(), v6.segments()[0] & 0xff0f == 0xff02, false),
    };
    Some(match class {
        "isUnspecified" => address.is_unspecified(),
        "isLoopback" => address.is_loopback(),
        "isLinkLocalUnicast" => link_local,
        "isLinkLocalMulticast" => link_local_multicast,
        "isGlobalUnicast" => {
            !(address.is_unspecified() || address.is_loopback() || address.is_multicast() || link_local || broadcast)
        }
        _ => return None,
    })
}
