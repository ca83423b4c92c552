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

/// The format of log lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    /// Plain text, for people.
    Text,
    /// One JSON object a line.
    Json,
}

/// The OTLP collector that receives spans.
pub struct Collector<'a> {
    /// The collector's URL for OTLP over HTTP, with or without `/v1/traces`.
    pub url: &'a str,
    /// The `service.name` of the spans.
    pub service: &'static str,
}

/// Sends spans to a collector. Dropping the value blocks briefly to send the remaining spans.
pub struct Traces(SdkTracerProvider);

impl Traces {
    /// Starts the exporter's thread. Install rustls's default provider before calling this.
    pub fn to(collector: &Collector<'_>) -> Result<Self, Error> {
        let url = format!("{}{TRACES_PATH}", collector.url.trim_end_matches('/').trim_end_matches(TRACES_PATH));
        let exporter = opentelemetry_otlp::SpanExporter::builder().with_http().with_endpoint(url).build();
        let exporter = exporter.map_err(|error| Error::Exporter(error.to_string()))?;
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(LoggingExporter { exporter, is_failing: AtomicBool::new(false) })
            .with_resource(Resource::builder().with_service_name(collector.service).build());
        Ok(Self(provider.build()))
    }
}

impl Drop for Traces {
    fn drop(&mut self) {
        // An unreachable collector must not keep the process from ending.
        let _ = self.0.shutdown_with_timeout(LAST_EXPORT_DEADLINE);
    }
}

/// An exporter that logs the first of each run of failures, which the SDK would not report.
#[derive(Debug)]
struct LoggingExporter {
    exporter: opentelemetry_otlp::SpanExporter,
    is_failing: AtomicBool,
}

impl SpanExporter for LoggingExporter {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let exported = self.exporter.export(batch).await;
        let was_failing = self.is_failing.swap(exported.is_err(), Ordering::Relaxed);
        if !was_failing && let Err(error) = &exported {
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
/// kube's own logs stay off, because they quote whole responses, which may be Secrets. We report its errors ourselves.
/// For the same reason, only our own spans are exported.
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

/// Builds the log filter. `level` applies to whatever `wanted` does not name, because an empty or misspelt filter would
/// otherwise silence errors too.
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
