//! The admin's settings for the webhook.

use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::server::WebPkiClientVerifier;
use rustls::server::danger::ClientCertVerifier;
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// Where the webhook listens, and how the API server reaches it.
pub struct WebhookOptions {
    /// The name of the ValidatingWebhookConfiguration to fill in. The Secret with the keys has this name with
    /// `-webhook` appended.
    pub configuration: String,
    /// How long each of the webhook's certificates lasts.
    pub certificate_lifetime: Duration,
    pub(super) listener: TcpListener,
    pub(super) client_verifier: Arc<dyn ClientCertVerifier>,
    address: Address,
}

enum Address {
    Service(String),
    Url { url: String, host: String },
}

impl WebhookOptions {
    /// A webhook behind port 443 of this Service in the hub's namespace.
    pub fn behind_service(listener: TcpListener, service: String) -> Self {
        Self::new(listener, Address::Service(service))
    }

    /// A webhook at this URL. Returns `None` if an API server would refuse the URL.
    pub fn at_url(listener: TcpListener, url: &str) -> Option<Self> {
        if !url.starts_with("https://") || url.contains(['@', '?', '#']) {
            return None;
        }
        let uri: Uri = url.parse().ok()?;
        let host = uri.host().filter(|host| !host.is_empty())?.trim_matches(['[', ']']).to_ascii_lowercase();
        Some(Self::new(listener, Address::Url { url: url.trim_end_matches('/').to_owned(), host }))
    }

    fn new(listener: TcpListener, address: Address) -> Self {
        Self {
            configuration: "pilotage".into(),
            certificate_lifetime: Duration::from_secs(90 * 24 * 60 * 60),
            listener,
            client_verifier: WebPkiClientVerifier::no_client_auth(),
            address,
        }
    }

    /// Accepts only callers with a certificate from one of these CAs. Returns `None` if the PEM has no certificate.
    pub fn with_client_ca(self, pem: &[u8]) -> Option<Self> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(CertificateDer::pem_slice_iter(pem).flatten());
        let client_verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), super::ring()).build();
        Some(Self { client_verifier: client_verifier.ok()?, ..self })
    }

    /// The name or IP address that the API server looks for in the certificate.
    pub(super) fn host(&self, hub_namespace: &str) -> String {
        match &self.address {
            Address::Service(name) => format!("{name}.{hub_namespace}.svc"),
            Address::Url { host, .. } => host.clone(),
        }
    }

    /// The webhook's `clientConfig`, without its `caBundle`.
    pub(super) fn client_config(&self, hub_namespace: &str, token: &str) -> Value {
        match &self.address {
            Address::Service(name) => {
                json!({"service": {"namespace": hub_namespace, "name": name, "port": 443, "path": format!("/{token}")}})
            }
            Address::Url { url, .. } => json!({"url": format!("{url}/{token}")}),
        }
    }
}
