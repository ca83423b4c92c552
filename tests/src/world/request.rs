//! Sends one HTTP request to a data plane.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::Duration;

use super::{CommandOutput, World, block_on, command, run};

impl World {
    /// Sends a request for a host to the data plane at an address, over HTTPS if `trusted` names a CA file. The output
    /// includes the headers.
    pub fn curl(&self, address: &str, host: &str, trusted: Option<&Path>) -> CommandOutput {
        let (scheme, port) = self.scheme_and_port(trusted);
        let mut curl = command("curl");
        curl.args(["-q", "-sSi", "--max-time", "60", "--noproxy", "*", "--resolve"]);
        curl.arg(format!("{host}:{port}:{address}"));
        if let Some(file) = trusted {
            curl.arg("--cacert").arg(file);
        }
        run(curl.arg(format!("{scheme}://{host}:{port}/")), "")
    }

    /// Like [`curl`](Self::curl), but from this process, which is cheap enough for a loop. Each request has a new
    /// connection, and fails unless the answer is 200.
    pub fn request(&self, address: Ipv4Addr, host: &str, trusted: Option<&Path>) -> anyhow::Result<()> {
        anyhow::ensure!(address.is_loopback(), "the address is not on loopback");
        #[expect(deprecated, reason = "ring is the one TLS provider that we link")]
        drop(rustls::crypto::ring::default_provider().install_default());
        let (scheme, port) = self.scheme_and_port(trusted);
        let bundle = trusted.map(std::fs::read).transpose()?.unwrap_or_default();
        let client = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(Duration::from_secs(60))
            .tls_certs_only(reqwest::Certificate::from_pem_bundle(&bundle)?)
            .resolve(host, SocketAddr::from((address, port)))
            .build()?;
        let status = block_on(async { client.get(format!("{scheme}://{host}:{port}/")).send().await })?.status();
        anyhow::ensure!(status == reqwest::StatusCode::OK, "the answer is {status}");
        Ok(())
    }

    fn scheme_and_port(&self, trusted: Option<&Path>) -> (&'static str, u16) {
        if trusted.is_some() { ("https", self.sandbox.https_port()) } else { ("http", self.sandbox.http_port()) }
    }
}
