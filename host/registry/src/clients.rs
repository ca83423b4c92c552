//! Chooses between a direct connection and the proxy that the environment names, and checks the address either way.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use pilotage_egress::AddressPolicy;
use pilotage_planner::PluginError::{Download, Machine};
use reqwest::blocking::Client;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Certificate, redirect};
use url::Url;

use crate::Result;
use crate::network::{Network, address, is_loopback};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

struct Resolver(AddressPolicy);

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let policy = self.0;
        Box::pin(async move { Ok(Box::new(policy.resolve(name.as_str(), 0).await?.into_iter()) as Addrs) })
    }
}

/// The clients of one download or upload. Each is made when it is first needed.
pub(crate) struct Clients {
    proxies: Matcher,
    direct: OnceCell<Result<Client>>,
    proxied: OnceCell<Result<Client>>,
    /// The hosts that have passed the check for the proxy. Where outside names do not resolve, each look-up may be slow.
    checked: RefCell<BTreeSet<String>>,
}

impl Clients {
    pub(crate) fn new() -> Self {
        let (direct, proxied, checked) = Default::default();
        Self { proxies: Matcher::from_env(), direct, proxied, checked }
    }

    /// Returns the client for a URL, or refuses its address.
    pub(crate) fn for_url(&self, url: &Url, network: &Network) -> Result<&Client> {
        let refused = |error: pilotage_egress::Error| Download(error.to_string());
        let is_proxied =
            !is_loopback(url) && url.as_str().parse().is_ok_and(|uri| self.proxies.intercept(&uri).is_some());
        let host = url.host_str().unwrap_or_default();
        match address(url) {
            // No resolver ever sees an IP address.
            Some(address) => network.addresses.check(address).map_err(refused)?,
            None if is_proxied && !self.checked.borrow().contains(host) => {
                network.addresses.check_for_proxy(host).map_err(refused)?;
                self.checked.borrow_mut().insert(host.to_owned());
            }
            None => {}
        }
        let client = if is_proxied { &self.proxied } else { &self.direct };
        client.get_or_init(|| build(network, is_proxied)).as_ref().map_err(Clone::clone)
    }
}

fn build(network: &Network, is_proxied: bool) -> Result<Client> {
    // This fails only if the process already has a provider.
    #[expect(deprecated, reason = "ring is the one TLS provider that we link")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let roots = || network.roots.iter().filter_map(|der| Certificate::from_der(der).ok());
    let builder = || {
        let builder = Client::builder()
            .user_agent(concat!("pilotage/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        // Behind a proxy the only address that is dialled is the proxy's, which is no tenant's choice.
        if is_proxied { builder } else { builder.no_proxy().dns_resolver(Arc::new(Resolver(network.addresses))) }
    };
    // Merging fails on a system that has no CA certificates at all, so fall back on our own roots alone.
    let client = builder().tls_certs_merge(roots()).build().or_else(|_| builder().tls_certs_only(roots()).build());
    client.map_err(|error| Machine(format!("cannot start an HTTP client: {error}")))
}
