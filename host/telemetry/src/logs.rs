//! Logs on stderr, and spans for an OTLP collector.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use opentelemetry::trace::TracerProvider;
use opentelemetry_otlp::WithExportConfig;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

use crate::Error;

const TRACES_PATH: &str = "/v1/traces";
const LAST_EXPORT_DEADLINE: Duration = Duration::from_secs(3);

/// How log lines look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    /// For people.
    Text,
    /// One JSON object a line.
    Json,
}

/// Where spans go.
pub struct Collector<'a> {
    /// Its URL for OTLP over HTTP, with or without `/v1/traces`.
    pub url: &'a str,
    /// The `service.name` of the spans.
    pub service: &'static str,
}

/// Sends spans to a collector. Dropping it sends the last ones, and blocks meanwhile.
pub struct Traces(SdkTracerProvider);

impl Traces {
    /// Starts the exporter's thread. rustls must have its default provider by now.
    pub fn to(collector: &Collector<'_>) -> Result<Self, Error> {
        let url = format!("{}{TRACES_PATH}", collector.url.trim_end_matches('/').trim_end_matches(TRACES_PATH));
        let exporter = opentelemetry_otlp::SpanExporter::builder().with_http().with_endpoint(url).build();
        let exporter = exporter.map_err(|error| Error::Exporter(error.to_string()))?;
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(Reporting { exporter, is_failing: AtomicBool::new(false) })
            .with_resource(Resource::builder().with_service_name(collector.service).build());
        Ok(Self(provider.build()))
    }
}

impl Drop for Traces {
    fn drop(&mut self) {
        // A collector that is away must not keep the process from ending.
        let _ = self.0.shutdown_with_timeout(LAST_EXPORT_DEADLINE);
    }
}

/// Logs the first failure of a row, which the SDK would keep to itself.
#[derive(Debug)]
struct Reporting {
    exporter: opentelemetry_otlp::SpanExporter,
    is_failing: AtomicBool,
}

impl SpanExporter for Reporting {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let exported = self.exporter.export(batch).await;
        if let (false, Err(error)) = (self.is_failing.swap(exported.is_err(), Ordering::Relaxed), &exported) {
            tracing::warn!(%error, "spans are being dropped; check --otlp-endpoint");
        }
        exported
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.exporter.set_resource(resource);
    }
}

/// Starts the process's log at this level, unless `PILOTAGE_LOG` gives another.
///
/// kube's own logs stay off: we report its errors ourselves, and it would quote whole responses, which
/// may be Secrets. For the same reason only our own spans are exported.
pub fn start_logging(level: &str, format: LogFormat, traces: Option<&Traces>) {
    let filter = filter(level, &std::env::var("PILOTAGE_LOG").unwrap_or_default());
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(io::stderr);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    let spans = traces.map(|traces| {
        let layer = tracing_opentelemetry::layer().with_tracer(traces.0.tracer("pilotage")).with_location(false);
        layer.with_filter(Targets::new().with_target("pilotage", Level::INFO))
    });
    tracing_subscriber::registry().with(lines.with_filter(filter)).with(spans).init();
}

/// `level` holds for whatever `wanted` does not name. Otherwise an empty or misspelt one would silence errors too.
fn filter(level: &str, wanted: &str) -> EnvFilter {
    EnvFilter::new(format!("{level},{wanted},kube_client=off,kube_runtime=off"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_level_changes_the_level() {
        for (wanted, expected) in
            [("", [true, false]), ("verbose", [true, false]), ("debug", [true, true]), ("error", [false, false])]
        {
            let subscriber = tracing_subscriber::registry().with(filter("info", wanted));
            let enabled = || [tracing::enabled!(Level::INFO), tracing::enabled!(Level::DEBUG)];
            assert_eq!(tracing::subscriber::with_default(subscriber, enabled), expected, "{wanted:?}");
        }
    }
}
