//! Functions on domain names as text. The normal form of a name is in lower case, with no trailing dot.

use std::net::{IpAddr, SocketAddr};

use pilotage_model::address::is_address;
use pilotage_model::hostname::is_domain;
pub(crate) use pilotage_model::hostname::{is_within, suffixes};

pub(crate) const MAX_LENGTH: usize = 253;

/// Returns the normal form, in which names are compared.
pub(crate) fn normal(name: &str) -> String {
    name.strip_suffix('.').unwrap_or(name).to_ascii_lowercase()
}

/// Whether this is a hostname (RFC 1123) in normal form. A numeric last label would read as an address.
pub(crate) fn is_hostname(name: &str) -> bool {
    is_domain(name) && is_address(name)
}

/// Whether this is a hostname, with or without a leading `*.`.
pub(crate) fn is_host(name: &str) -> bool {
    name.len() <= MAX_LENGTH && is_hostname(name.strip_prefix("*.").unwrap_or(name))
}

/// Parses a name server's IP address or hostname and its optional port, which defaults to 53.
pub(crate) fn host_and_port(server: &str) -> Option<(String, u16)> {
    let parsed = if let Ok(address) = server.parse::<SocketAddr>() {
        Some((address.ip().to_string(), address.port()))
    } else if server.parse::<IpAddr>().is_ok() {
        Some((server.to_owned(), 53))
    } else {
        let (host, port) = server.split_once(':').unwrap_or((server, "53"));
        Some(normal(host)).filter(|host| is_hostname(host)).zip(port.parse().ok())
    };
    parsed.filter(|(_, port)| *port != 0)
}
