//! The errors of starting telemetry.

/// Why telemetry cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The address cannot be bound.
    #[error("cannot serve metrics on {0}: {1}; free that address, or give --metrics-listen another")]
    Listen(std::net::SocketAddr, std::io::Error),
    /// The exporter cannot be set up.
    #[error("cannot export traces (--otlp-endpoint): {0}")]
    Exporter(String),
}
