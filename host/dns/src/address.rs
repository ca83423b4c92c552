//! Which addresses a tenant may make the hub dial.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use dns_lookup::LookupErrorKind;

use crate::text::excerpt;
use crate::{Error, Result, name};

/// Keeps tenants away from the hub's own ports and its cloud's metadata service. The default refuses both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AddressPolicy {
    /// Allows 127.0.0.0/8 and ::1.
    pub allow_loopback: bool,
    /// Allows 169.254.0.0/16, fe80::/10 and the metadata addresses that some clouds have outside them.
    pub allow_link_local: bool,
    /// Refuses every other address than loopback, and looks up no name but `localhost`.
    pub only_loopback: bool,
}

const NOT_LOOPBACK: &str = "not a loopback address, and the hub runs with --only-loopback";

impl AddressPolicy {
    /// Allows loopback, and nothing else.
    pub const LOOPBACK: Self = Self { allow_loopback: true, allow_link_local: false, only_loopback: true };

    /// Refuses an address that may not be dialled, also if it is wrapped in an IPv6 address.
    pub fn check(&self, address: IpAddr) -> Result<()> {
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
        } else if self.only_loopback && !address.to_canonical().is_loopback() {
            NOT_LOOPBACK
        } else {
            return Ok(());
        };
        Err(Error::Permanent(format!("{address} is {reason}")))
    }

    /// The addresses of an IP address or hostname, if all of them pass. Dial these and not the name,
    /// whose next answer may differ. The error is transient only if the hub's resolver fails.
    pub async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>> {
        let host = name::normal(host);
        let addresses: Vec<_> = match host.parse() {
            Ok(ip) => vec![SocketAddr::new(ip, port)],
            Err(_) if name::is_hostname(&host) && self.only_loopback && host != "localhost" => {
                return Err(Error::Permanent(format!("{host} is {NOT_LOOPBACK}")));
            }
            Err(_) if name::is_hostname(&host) => {
                look_up(host).await?.into_iter().map(|ip| SocketAddr::new(ip, port)).collect()
            }
            Err(_) => {
                return Err(Error::Permanent(format!("{:?} is neither an IP address nor a hostname", excerpt(&host))));
            }
        };
        addresses.iter().try_for_each(|address| self.check(address.ip()))?;
        Ok(addresses)
    }
}

/// The standard library's look-up cannot tell a name that does not exist from a resolver that does not answer.
async fn look_up(host: String) -> Result<Vec<IpAddr>> {
    let lookup = tokio::task::spawn_blocking(move || match dns_lookup::lookup_host(&host) {
        Ok(addresses) => Ok(addresses.collect()),
        Err(error) if matches!(error.kind(), LookupErrorKind::NoName | LookupErrorKind::NoData) => {
            Err(Error::Permanent(format!("cannot resolve {host}: it has no address")))
        }
        Err(error) => Err(Error::Transient(format!("cannot resolve {host}: {}", std::io::Error::from(error)))),
    });
    lookup.await.map_err(|error| Error::Transient(error.to_string()))?
}

fn embedded_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let join = |high: u16, low: u16| Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        [0, 0, 0, 0, 0, 0, 0, 0 | 1] => None,
        // Compatible, mapped and translated.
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
        // AWS's and Google Cloud's.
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
