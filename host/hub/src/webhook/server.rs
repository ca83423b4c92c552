//! The webhook's HTTPS server. Anyone on the network may be able to connect to it.
//!
//! Each connection carries one request, and is closed after a short time whatever the caller does. Policies are written
//! rarely, so the extra handshakes do not matter, and they spread the reviews over the replicas.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{future, io};

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Json, Router};
use rustls::ServerConfig;
use rustls::sign::SingleCertAndKey;
use serde_json::Value;
use tokio::io::{DuplexStream, copy_bidirectional, duplex};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::{Limiter, TIMEOUT_SECONDS, Webhook, WebhookOptions, review};

const CONNECTION_TIMEOUT: Duration = Duration::from_secs(2 * TIMEOUT_SECONDS);

/// The rest of the API server's timeout is left for the handshake and the response's way back.
const REVIEW_TIMEOUT: Duration = Duration::from_millis(TIMEOUT_SECONDS * 750);

/// A review has the new and the old object, and an API server accepts 3 MiB of each.
const MAX_BODY_BYTES: usize = 7 << 20;
const MAX_CONNECTIONS: usize = 512;
const MAX_CONNECTIONS_PER_ADDRESS: usize = 128;

/// Hands axum the connections whose TLS handshake is done.
struct Decrypted(mpsc::UnboundedReceiver<DuplexStream>);

impl axum::serve::Listener for Decrypted {
    type Io = DuplexStream;
    type Addr = ();

    async fn accept(&mut self) -> (DuplexStream, ()) {
        match self.0.recv().await {
            Some(stream) => (stream, ()),
            None => future::pending().await,
        }
    }

    fn local_addr(&self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) async fn run(webhook: &Arc<Webhook>, options: &WebhookOptions) {
    let (sender, decrypted) = mpsc::unbounded_channel();
    let router = Router::new().fallback(respond).with_state(webhook.clone());
    let _never = tokio::join!(axum::serve(Decrypted(decrypted), router), accept(webhook, options, sender));
}

async fn accept(webhook: &Webhook, options: &WebhookOptions, decrypted: mpsc::UnboundedSender<DuplexStream>) {
    let connections = Limiter::<IpAddr>::new(MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS);
    loop {
        let Ok((socket, peer)) = options.listener.accept().await else {
            // This happens when the process has no file descriptor left, and an immediate retry would spin.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        // Closing the connection makes the API server admit the write at once, because the failure policy is `Ignore`.
        let (Some(permit), Some(acceptor)) = (connections.try_acquire(peer.ip()), acceptor(webhook, options)) else {
            continue;
        };
        let decrypted = decrypted.clone();
        let relay = async move {
            let _permit = permit;
            socket.set_nodelay(true)?;
            let mut outside = acceptor.accept(socket).await?;
            let (mut inside, served) = duplex(16 << 10);
            // The receiver is gone only when the hub is shutting down.
            let _ = decrypted.send(served);
            copy_bidirectional(&mut outside, &mut inside).await
        };
        tokio::spawn(async move {
            if let Ok(Err(error)) = timeout(CONNECTION_TIMEOUT, relay).await {
                tracing::debug!(%peer, %error, "a connection to the admission webhook failed");
            }
        });
    }
}

fn acceptor(webhook: &Webhook, options: &WebhookOptions) -> Option<TlsAcceptor> {
    let signer = webhook.keyring.lock().as_ref()?.signer();
    let config = ServerConfig::builder_with_provider(super::ring())
        .with_safe_default_protocol_versions()
        .ok()?
        .with_client_cert_verifier(options.client_verifier.clone())
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(signer)));
    Some(Arc::new(config).into())
}

async fn respond(State(webhook): State<Arc<Webhook>>, request: Request) -> impl IntoResponse {
    ([(header::CONNECTION, "close")], answer(&webhook, request).await)
}

async fn answer(webhook: &Webhook, request: Request) -> Result<Json<Value>, StatusCode> {
    let deadline = Instant::now() + REVIEW_TIMEOUT;
    // The path before the token is for a proxy, which may or may not have stripped it.
    let token = request.uri().path().rsplit('/').next().unwrap_or_default();
    if !webhook.keyring.lock().as_ref().is_some_and(|keyring| keyring.accepts(token)) {
        return Err(StatusCode::NOT_FOUND);
    }
    let body = axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES).await;
    let body = body.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    review::answer(webhook, &body, deadline).await.map(Json).ok_or(StatusCode::BAD_REQUEST)
}
