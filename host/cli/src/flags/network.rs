//! The flags that say where the hub and the agents listen, and where tenants can make them connect.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use pilotage_dns::{AddressPolicy, ClusterNetwork};

#[derive(clap::Args)]
#[command(next_help_heading = "Addresses that tenants' probes, DNS providers and plugin downloads can reach")]
pub(crate) struct Egress {
    /// Allow loopback addresses
    #[arg(long)]
    allow_loopback: bool,
    /// Allow link-local addresses, where clouds have their metadata services
    #[arg(long)]
    allow_link_local: bool,
    /// Allow the Pods and Services of the cluster that this runs in
    #[arg(long)]
    allow_own_cluster: bool,
    /// Allow nothing but loopback, as in a sandbox. If this flag is repeated, the last one counts
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(overrides_with = "only_loopback")]
    only_loopback: Option<bool>,
}

impl Egress {
    pub(crate) fn policy(&self) -> AddressPolicy {
        AddressPolicy {
            allow_loopback: self.allow_loopback,
            allow_link_local: self.allow_link_local,
            only_loopback: self.only_loopback.unwrap_or_default(),
            own_cluster: (!self.allow_own_cluster).then(ClusterNetwork::leak),
        }
    }
}

/// Parses `IP:PORT`, or `:PORT` for all addresses. An IPv6 socket takes both families, but a kernel may have no IPv6.
pub(crate) fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let Some(port) = text.strip_prefix(':').and_then(|port| port.parse().ok()) else {
        return text.parse().map_err(|_| "give IP:PORT, or :PORT for all addresses".to_owned());
    };
    let has_ipv6 = UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).is_ok();
    Ok(SocketAddr::new(if has_ipv6 { IpAddr::V6(Ipv6Addr::UNSPECIFIED) } else { Ipv4Addr::UNSPECIFIED.into() }, port))
}
