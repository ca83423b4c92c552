//! The settings of one probe, and the HTTP request that they produce.

use std::fmt;
use std::time::Duration;

use http::{HeaderName, HeaderValue};
use jiff::SignedDuration;
use pilotage_crds::{HealthCheck, ProbeSocket};

use crate::{Error, Result, name};

const MAX_PATH: usize = 2_048;
const MAX_HEADER_BYTES: usize = 8_192;
/// The headers that users may not set, because they choose the host or say where the request ends.
const RESERVED_HEADERS: [&str; 6] = ["connection", "content-length", "expect", "host", "transfer-encoding", "upgrade"];
/// The label that replaces the `*` of a wildcard host.
const WILDCARD_LABEL: &str = "pilotage-probe";

/// A health check of one host at one address.
#[derive(Clone, PartialEq, Eq)]
pub struct Probe {
    /// The IP address or hostname to connect to.
    pub address: String,
    /// The name to send as Host and SNI. `*.example.com` is sent as `pilotage-probe.example.com`.
    pub host: String,
    /// The port to connect to.
    pub port: u16,
    /// Whether to use TLS. The certificate is not verified.
    pub https: bool,
    /// The path to request, with any query. Without a path, the probe only opens a connection.
    pub path: Option<String>,
    /// Extra headers, as names and values. They may be secret, so they are never logged or shown.
    pub headers: Vec<(String, String)>,
    /// The HTTP statuses that pass. An empty list means 200.
    pub expected_status: Vec<u16>,
    /// The longest time from the start of one attempt to that of the next; 10 ms to a day.
    pub interval: Duration,
    /// How long one attempt may take, from resolving the address to the status line; 1 ms to a day.
    pub timeout: Duration,
    /// This many failures in a row make the endpoint unhealthy.
    pub failure_threshold: u32,
    /// This many passes in a row make an unhealthy endpoint healthy.
    pub success_threshold: u32,
    /// The stored verdict to start from. It is ignored for a probe that is already running.
    pub initial: Option<bool>,
    /// Whether one failure is enough for the first verdict, because the last that is known may be long out of date.
    pub is_urgent: bool,
    /// Whether to measure how long attempts take, and to report when that changes.
    pub is_timed: bool,
    /// A probe that is set again with another value here starts anew, and forgets its verdict.
    pub epoch: Option<String>,
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Probe");
        fields
            .field("address", &self.address)
            .field("host", &self.host)
            .field("port", &self.port)
            .finish_non_exhaustive()
    }
}

impl Probe {
    /// A health check's probe of one address, without headers. Returns `None` if the check's times cannot be read.
    pub fn of(check: &HealthCheck, host: &str, address: &str, socket: ProbeSocket) -> Option<Self> {
        let time = |text: &str| Duration::try_from(text.parse::<SignedDuration>().ok()?).ok();
        Some(Self {
            address: address.to_owned(),
            // A probe that only connects is the same for every host.
            host: if check.path.is_some() { host.to_owned() } else { String::new() },
            port: socket.port,
            https: socket.https,
            path: check.path.clone(),
            headers: Vec::new(),
            expected_status: check.expected_status.clone(),
            interval: time(&check.interval)?,
            timeout: time(&check.timeout)?,
            failure_threshold: check.failure_threshold,
            success_threshold: check.success_threshold,
            initial: None,
            is_urgent: false,
            is_timed: false,
            epoch: None,
        })
    }

    /// The longest time that a prober which starts now can take to change its verdict.
    pub(crate) fn time_to_verdict(&self) -> Duration {
        self.interval.saturating_mul(self.failure_threshold.max(self.success_threshold).saturating_add(1))
            + self.timeout
    }
    pub(crate) fn concrete_host(&self) -> String {
        let host = name::normal(&self.host);
        let Some(parent) = host.strip_prefix("*.") else { return host };
        let room = name::MAX_LENGTH.saturating_sub(parent.len() + 1).clamp(1, WILDCARD_LABEL.len());
        format!("{}.{parent}", WILDCARD_LABEL[..room].trim_end_matches('-'))
    }

    pub(super) fn request(&self) -> Result<Option<String>> {
        let Some(path) = &self.path else { return Ok(None) };
        validate_request(path, &self.headers)?;
        let host = self.concrete_host();
        if !name::is_hostname(&host) {
            return Err(Error::Permanent("the host is not a valid hostname".into()));
        }
        let mut request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n");
        if !self.headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("user-agent")) {
            request.push_str("User-Agent: pilotage-probe\r\n");
        }
        request.extend(self.headers.iter().flat_map(|(name, value)| [name, ": ", value, "\r\n"]));
        Ok(Some(request + "\r\n"))
    }
}

/// Checks that a path and headers can be sent as they are. The error quotes no header's value.
fn validate_request(path: &str, headers: &[(String, String)]) -> Result<()> {
    let refuse = |message: String| Err(Error::Permanent(message));
    if !path.starts_with('/') || path.len() > MAX_PATH || !path.bytes().all(|b| b.is_ascii_graphic() && b != b'#') {
        return refuse(format!(
            "the path must start with / and have at most {MAX_PATH} characters; percent-encode spaces, # and all \
             that is not printable ASCII"
        ));
    }
    for (number, (name, value)) in (1..).zip(headers) {
        let Ok(name) = HeaderName::try_from(name) else {
            return refuse(format!("the name of header {number} is not valid; use letters, digits and hyphens"));
        };
        if RESERVED_HEADERS.contains(&name.as_str()) {
            return refuse(format!("the header {name} cannot be set; remove it"));
        }
        if HeaderValue::try_from(value).is_err() {
            return refuse(format!(
                "the value of header {number} has a control character; remove it, and look for a final newline"
            ));
        }
    }
    if headers.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>() > MAX_HEADER_BYTES {
        return refuse(format!("the headers are too long; use at most {MAX_HEADER_BYTES} bytes"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_headers_stay_text() {
        let check = |path: &str, name: &str, value: &str| validate_request(path, &[(name.into(), value.into())]);
        assert_eq!(check("/a%20b?c=d", "Authorization", "Bearer hunter2"), Ok(()));
        for path in ["", "healthz", "http://x/", "/a b", "/a\r\n", "/é", "/#", &"/".repeat(3_000)] {
            assert!(check(path, "a", "b").unwrap_err().to_string().contains("the path"));
        }
        let long = "hunter2".repeat(2_000);
        for (name, value) in [
            ("", "x"),
            ("a: hunter2", "x"),
            ("HOST", "x"),
            ("Content-Length", "1"),
            ("a", "hunter2\n"),
            ("a", "\0"),
            ("a", &long),
        ] {
            assert!(!check("/", name, value).unwrap_err().to_string().contains("hunter2"));
        }
    }
}
