//! The admission webhook's flags.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use pilotage_hub::WebhookOptions;
use tokio::net::TcpListener;

use super::{dns_label, listen_address, time};

#[derive(clap::Args)]
#[command(next_help_heading = "Admission webhook")]
pub(crate) struct Webhook {
    /// Check policies as they are applied, over HTTPS on this address [default: off]
    #[arg(long, value_name = "[IP]:PORT", value_parser = listen_address)]
    webhook_listen: Option<SocketAddr>,
    /// The Service, in the hub's namespace, whose port 443 leads to --webhook-listen
    #[arg(long, value_name = "NAME", requires = "webhook_listen", conflicts_with = "webhook_url")]
    webhook_service: Option<String>,
    /// The URL at which the API server reaches --webhook-listen, for a hub outside the cluster
    #[arg(long, value_name = "URL", requires = "webhook_listen")]
    webhook_url: Option<String>,
    /// The ValidatingWebhookConfiguration to fill. Each instance needs its own
    #[arg(long, value_name = "NAME", default_value = "pilotage", value_parser = dns_label)]
    webhook_configuration: String,
    /// How long the webhook's certificate lasts, at least 10s. It is replaced after a third of that
    #[arg(long, value_name = "TIME", default_value = "90days", value_parser = time)]
    webhook_certificate_lifetime: humantime::Duration,
    /// Take only callers with a client certificate from a CA in this PEM file
    #[arg(long, value_name = "FILE", requires = "webhook_listen")]
    webhook_client_ca: Option<PathBuf>,
}

impl Webhook {
    pub(crate) async fn options(&self) -> anyhow::Result<Option<WebhookOptions>> {
        let Some(address) = self.webhook_listen else { return Ok(None) };
        let listener = TcpListener::bind(address).await;
        let listener = listener.with_context(|| format!("cannot listen on {address} (--webhook-listen)"))?;
        let mut options = match (&self.webhook_service, &self.webhook_url) {
            (Some(service), _) => {
                let service = dns_label(service).map_err(|why| anyhow!("--webhook-service: {why}"))?;
                WebhookOptions::behind_service(listener, service)
            }
            (None, Some(url)) => WebhookOptions::at_url(listener, url).context(
                "--webhook-url needs https and a host, and can have no user, query or fragment, \
                 as in https://hub.example.com:8443",
            )?,
            (None, None) => {
                bail!("say how the API server reaches the webhook: pass --webhook-service or --webhook-url")
            }
        };
        options.configuration.clone_from(&self.webhook_configuration);
        options.certificate_lifetime = self.webhook_certificate_lifetime.into();
        // Validity is counted in whole seconds, so a shorter-lived certificate would be due for renewal at once.
        ensure!(options.certificate_lifetime.as_secs() >= 10, "--webhook-certificate-lifetime must be at least 10s");
        if let Some(path) = &self.webhook_client_ca {
            let file = || format!("{} (--webhook-client-ca)", path.display());
            let pem = std::fs::read(path).with_context(|| format!("cannot read {}", file()))?;
            options = options.with_client_ca(&pem).with_context(|| format!("{} has no PEM certificate", file()))?;
        }
        Ok(Some(options))
    }
}
