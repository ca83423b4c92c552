//! Which servers may be reached, and how.

use std::net::IpAddr;
use std::time::Duration;

use pilotage_egress::AddressPolicy;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use url::{Host, Url};

/// The settings for reaching registries and web servers.
#[derive(Clone)]
pub struct Network {
    /// The addresses that may be dialled.
    pub addresses: AddressPolicy,
    /// The servers that may be reached without TLS, as `HOST` or `HOST:PORT`. Servers on loopback always may.
    pub plain_http: Vec<String>,
    /// The time limit for all the requests of one download or upload together.
    pub timeout: Duration,
    pub(crate) roots: Vec<CertificateDer<'static>>,
}

impl Default for Network {
    fn default() -> Self {
        Self {
            addresses: AddressPolicy::default(),
            plain_http: Vec::new(),
            timeout: Duration::from_secs(120),
            roots: Vec::new(),
        }
    }
}

impl Network {
    /// The settings for a command on a user's own machine, which may reach loopback.
    pub fn of_user() -> Self {
        let addresses = AddressPolicy { allow_loopback: true, ..AddressPolicy::default() };
        Self { addresses, ..Self::default() }
    }

    /// Trusts these CA certificates as well as the system's. The error says what is wrong with them.
    pub fn trust(&mut self, pem: &[u8]) -> Result<(), &'static str> {
        let roots = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        if roots.is_empty() || RootCertStore::empty().add_parsable_certificates(roots.clone()).1 > 0 {
            return Err("is not a list of CA certificates in PEM form");
        }
        self.roots.extend(roots);
        Ok(())
    }
}

pub(crate) fn address(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    url.host_str() == Some("localhost") || address(url).is_some_and(|address| address.is_loopback())
}
