//! A health check that the DNS provider runs itself, as far as Route53 can express a DNSHealthCheck.

use std::net::IpAddr;

use pilotage_crds::names::digest;

use crate::Probe;

/// Route53 checks either this often, or every 30 s.
const FAST_INTERVAL: i32 = 10;
const MAX_PATH: usize = 255;

#[derive(Clone)]
pub(crate) struct ProviderCheck {
    pub(crate) address: String,
    pub(crate) port: u16,
    /// Without a request, the check only connects.
    pub(crate) request: Option<CheckRequest>,
    pub(crate) interval_seconds: i32,
    pub(crate) failure_threshold: i32,
}

#[derive(Clone)]
pub(crate) struct CheckRequest {
    pub(crate) host: String,
    pub(crate) path: String,
    pub(crate) https: bool,
}

impl ProviderCheck {
    /// Route53 passes the statuses 200 to 399, and sends a load balancer's own name as the host. Where that could fail a
    /// healthy address, the check only connects.
    pub(crate) fn of(probe: &Probe) -> Self {
        let can_request = probe.address.parse::<IpAddr>().is_ok()
            && probe.expected_status.iter().all(|status| (200..400).contains(status));
        let path = probe.path.clone().filter(|path| can_request && path.len() <= MAX_PATH);
        Self {
            address: probe.address.clone(),
            port: probe.port,
            request: path.map(|path| CheckRequest { host: probe.concrete_host(), path, https: probe.https }),
            interval_seconds: if probe.interval.as_secs() < 30 { FAST_INTERVAL } else { 30 },
            failure_threshold: probe.failure_threshold.clamp(1, 10).cast_signed(),
        }
    }

    /// A digest of the check. It is part of the check's caller reference at Route53, so its input must not change.
    pub(crate) fn key(&self) -> String {
        let request = self.request.as_ref().map(|it| format!("{} {} {}", it.https, it.host, it.path));
        let numbers = format!("{} {} {}", self.port, self.interval_seconds, self.failure_threshold);
        digest([&self.address, &numbers, &request.unwrap_or_default()])[..16].to_owned()
    }
}
