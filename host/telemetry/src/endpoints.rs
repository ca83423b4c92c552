//! The HTTP endpoints `/metrics`, `/healthz` and `/readyz`.

use std::net::SocketAddr;
use std::sync::LazyLock;

use axum::Router;
use axum::http::{StatusCode, header};
use axum::routing::get;
use parking_lot::Mutex;
use tokio::net::TcpListener;

use crate::{Error, metrics};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

static READINESS: LazyLock<Mutex<Result<(), String>>> = LazyLock::new(|| Mutex::new(Err("starting".into())));

/// Sets whether the process is ready, or else why it is not. A process starts as not ready.
pub fn set_readiness(readiness: Result<(), String>) {
    *READINESS.lock() = readiness;
}

/// Starts serving the endpoints, for as long as the runtime lasts.
pub async fn serve(address: SocketAddr) -> Result<(), Error> {
    let refused = |error| Error::Listen(address, error);
    let listener = TcpListener::bind(address).await.map_err(refused)?;
    let address = listener.local_addr().map_err(refused)?;
    tracing::info!(%address, "serving metrics");
    let readiness = async || match &*READINESS.lock() {
        Ok(()) => (StatusCode::OK, "ok\n".to_owned()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    };
    let routes = Router::new()
        .route("/metrics", get(async || ([(header::CONTENT_TYPE, OPEN_METRICS)], metrics::scrape())))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readiness));
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}
