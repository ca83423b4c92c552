//! Decides which addresses a tenant can make the hub or an agent connect to. Providers, probes and downloads all check
//! here, since tenants choose their destinations.

mod cluster_network;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use dns_lookup::LookupErrorKind;
use pilotage_model::address::is_address;
use pilotage_model::hostname::is_domain;
use pilotage_model::text::quote;

pub use crate::cluster_network::ClusterNetwork;

/// Why the hub does not connect to a host.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The host is not allowed, or does not exist. Someone has to edit something.
    #[error("{0}")]
    Refused(String),
    /// The hub's own resolver failed, so trying again may be enough.
    #[error("{0}")]
    Resolver(String),
}

/// Keeps tenants away from the hub's own ports and its cloud's metadata service. The default refuses both.
#[derive(Clone, Copy, Debug, Default)]
pub struct AddressPolicy {
    /// Allows 127.0.0.0/8 and ::1.
    pub allow_loopback: bool,
    /// Allows 169.254.0.0/16, fe80::/10 and the metadata addresses that some clouds have outside them.
    pub allow_link_local: bool,
    /// Refuses every other address than loopback, and looks up no name but `localhost`.
    pub only_loopback: bool,
    /// The Pods and Services of this process's own cluster, unless they are allowed.
    pub own_cluster: Option<&'static ClusterNetwork>,
}

const NOT_LOOPBACK: &str = "not a loopback address, and the hub runs with --only-loopback";

impl AddressPolicy {
    /// Allows loopback, and nothing else.
    pub const LOOPBACK: Self =
        Self { allow_loopback: true, allow_link_local: false, only_loopback: true, own_cluster: None };

    /// The policy for the admin's own objects, which may name a server in the hub's cluster.
    pub fn for_admin(self) -> Self {
        Self { own_cluster: None, ..self }
    }

    /// Returns once the policy knows its own cluster's addresses, and keeps them current from then on. Until then it
    /// cannot refuse them.
    pub async fn learn(&self, cluster: &pilotage_client::Client) {
        if let Some(network) = self.own_cluster {
            network.learn(cluster).await;
        }
    }

    /// Refuses an address that is not allowed, even if it is an IPv4 address wrapped in an IPv6 one.
    pub fn check(&self, address: IpAddr) -> Result<(), Error> {
        let inner = match address {
            IpAddr::V6(v6) => embedded_ipv4(v6).map_or(address, IpAddr::V4),
            IpAddr::V4(_) => address,
        };
        let reason = if inner.is_loopback() && !self.allow_loopback {
            "a loopback address; use another, or start the hub with --allow-loopback"
        } else if is_link_local(inner) && !self.allow_link_local {
            "a link-local or metadata address; use another, or start the hub with --allow-link-local"
        } else if is_no_host(inner) {
            "not the address of one host; use another"
        } else if !inner.is_loopback() && self.own_cluster.is_some_and(|network| network.contains(inner)) {
            "that of a Pod or a Service beside Pilotage; use another, or have the admin pass --allow-own-cluster"
        } else if self.only_loopback && !address.to_canonical().is_loopback() {
            NOT_LOOPBACK
        } else {
            return Ok(());
        };
        Err(Error::Refused(format!("{address} is {reason}")))
    }

    /// Resolves an IP address or a hostname, and fails unless every address is allowed.
    ///
    /// Connect to the returned addresses and not to the name, because the name's next answer may differ.
    pub async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>, Error> {
        let addresses = match self.parse(host)? {
            Host::Address(address) => vec![address],
            Host::Name(name) => {
                let lookup = tokio::task::spawn_blocking(move || look_up(&name));
                lookup.await.map_err(|error| Error::Resolver(error.to_string()))??
            }
        };
        addresses.into_iter().map(|address| self.check(address).map(|()| SocketAddr::new(address, port))).collect()
    }

    /// Checks a host that a proxy is going to dial. This blocks.
    ///
    /// A name that does not resolve here passes, since behind a proxy often no outside name does. The proxy may also get
    /// another answer than we did. So send it nothing but TLS, which ends at any server that lacks the name's certificate.
    pub fn check_for_proxy(&self, host: &str) -> Result<(), Error> {
        match self.parse(host)? {
            Host::Address(address) => self.check(address),
            Host::Name(name) => look_up(&name).into_iter().flatten().try_for_each(|address| self.check(address)),
        }
    }

    fn parse(&self, host: &str) -> Result<Host, Error> {
        let host = host.strip_suffix('.').unwrap_or(host).to_ascii_lowercase();
        if let Ok(address) = host.parse() {
            Ok(Host::Address(address))
        } else if !is_domain(&host) || !is_address(&host) {
            Err(Error::Refused(format!("{} is neither an IP address nor a hostname", quote(&host))))
        } else if self.only_loopback && host != "localhost" {
            Err(Error::Refused(format!("{host} is {NOT_LOOPBACK}")))
        } else {
            Ok(Host::Name(host))
        }
    }
}

enum Host {
    Address(IpAddr),
    Name(String),
}

/// The standard library's look-up cannot tell a name that does not exist from a resolver that does not answer.
fn look_up(host: &str) -> Result<Vec<IpAddr>, Error> {
    match dns_lookup::lookup_host(host) {
        Ok(addresses) => Ok(addresses.collect()),
        Err(error) if matches!(error.kind(), LookupErrorKind::NoName | LookupErrorKind::NoData) => {
            Err(Error::Refused(format!("cannot resolve {host}: it has no address")))
        }
        Err(error) => Err(Error::Resolver(format!("cannot resolve {host}: {}", std::io::Error::from(error)))),
    }
}

fn embedded_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let join = |high: u16, low: u16| Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        [0, 0, 0, 0, 0, 0, 0, 0 | 1] => None,
        // IPv4-compatible, IPv4-mapped and IPv4-translated addresses.
        [0, 0, 0, 0, 0, 0 | 0xffff, high, low] | [0, 0, 0, 0, 0xffff, 0, high, low] => join(high, low),
        // NAT64's well-known and local-use prefixes.
        [0x64, 0xff9b, 0 | 1, _, _, _, high, low] => join(high, low),
        // 6to4.
        [0x2002, high, low, ..] => join(high, low),
        _ => None,
    }
}

fn is_link_local(address: IpAddr) -> bool {
    match address {
        // Alibaba Cloud's metadata service.
        IpAddr::V4(v4) => v4.is_link_local() || v4.octets() == [100, 100, 100, 200],
        // The metadata services of AWS and Google Cloud.
        IpAddr::V6(v6) => {
            v6.is_unicast_link_local() || matches!(v6.segments(), [0xfd00, 0xec2, ..] | [0xfd20, 0xce, ..])
        }
    }
}

fn is_no_host(address: IpAddr) -> bool {
    address.is_unspecified()
        || address.is_multicast()
        || matches!(address, IpAddr::V4(v4) if v4.is_broadcast() || v4.octets()[0] == 0)
}
