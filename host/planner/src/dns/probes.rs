//! Decides what to probe, and what a probe's result means for an address's health.

use std::time::Duration;

use pilotage_crds::{Endpoint, HealthCheck, ProbeProtocol, ProbeSocket};

use super::endpoints::Candidate;
use crate::gateway::DeliveredListener;
use crate::policy::timing;
use crate::stages::targets::Target;

/// The result of probing an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProbeResult {
    /// The address passes its health check, within this many milliseconds if that is measured.
    Passes(Option<u32>),
    /// The address fails its health check, with this message.
    Fails(String),
    /// The default probe connects to this port, within this many milliseconds if that is measured.
    Connects(u16, Option<u32>),
    /// The default probe cannot connect to this port, for this reason.
    CannotConnect(u16, String),
    /// The hub has no route to the address, or no resolver for it.
    OutOfReach,
}

/// Returns the latest probe result for `(host, cluster, address)`, if there is one.
pub type ProbeResults<'a> = dyn Fn(&str, &str, &str) -> Option<ProbeResult> + 'a;

/// One address to probe for one host. The headers may contain a token, so this has no `Debug`.
pub struct Probe {
    /// The host.
    pub host: String,
    /// The cluster that has the address.
    pub cluster: String,
    /// That cluster's mailbox.
    pub mailbox: String,
    /// The address.
    pub address: String,
    /// The port.
    pub port: u16,
    /// Whether to use TLS.
    pub https: bool,
    /// The path, the statuses and the thresholds. With no path, the probe only connects.
    pub check: HealthCheck,
    /// The time between probes.
    pub interval: Duration,
    /// How long one probe may take.
    pub timeout: Duration,
    /// The request headers.
    pub headers: Vec<(String, String)>,
    /// Whether a strategy reads how long the probe takes.
    pub is_timed: bool,
    /// Whether the stored record has the address as healthy.
    pub last: Option<bool>,
    /// When a rollout last asked for a fresh verdict. A probe with another value here has to start anew.
    pub since: Option<String>,
}

/// The settings for probing one host.
#[derive(Clone, Copy)]
pub(super) struct Probing<'a> {
    pub(super) host: &'a str,
    pub(super) check: &'a HealthCheck,
    /// Whether the hub tries a plain connection when the check has no path.
    pub(super) by_default: bool,
    /// Whether a strategy reads how long the probes take.
    pub(super) is_timed: bool,
}

/// What is known of an address's health.
#[derive(Clone, Default)]
pub(super) struct AddressHealth {
    pub(super) healthy: Option<bool>,
    pub(super) message: String,
    pub(super) connected_port: Option<u16>,
    pub(super) latency_millis: Option<u32>,
    /// Whether probing this address tells nothing. Its health is then that of the cluster's other addresses.
    pub(super) is_out_of_reach: bool,
}

impl Probing<'_> {
    /// Whether the probe sends an HTTP request, rather than only connecting.
    pub(super) fn requests(self) -> bool {
        self.check.path.is_some()
    }

    /// The port to probe, and whether it speaks TLS. Both come from the listener as this cluster has it, since a
    /// transform may have changed it.
    fn socket(self, target: &Target) -> Option<(u16, bool)> {
        if !self.requests() && !self.by_default && !self.check.is_by_agent() && !self.check.provider_checks {
            return None;
        }
        let check = self.check;
        let fit = |listener: &&DeliveredListener| {
            let protocol_fits =
                check.protocol.is_none_or(|protocol| (protocol == ProbeProtocol::HTTPS) == listener.is_https);
            (check.port.is_none_or(|port| listener.port == Some(port)), protocol_fits, listener.is_https)
        };
        let listeners = target.listeners_of(Some(self.host)).iter().filter(|listener| !listener.is_udp);
        let listener = listeners.max_by_key(fit)?;
        Some((
            check.port.or(listener.port)?,
            check.protocol.map_or(listener.is_https, |protocol| protocol == ProbeProtocol::HTTPS),
        ))
    }

    /// Combines a probe result with the stored health.
    ///
    /// Nobody asked for the default probe, and a firewall may keep the hub out, so its failure counts only on a port
    /// where it has connected before.
    pub(super) fn judge(
        self,
        result: Option<ProbeResult>,
        target: &Target,
        stored: Option<&Endpoint>,
    ) -> AddressHealth {
        let port = if self.requests() { None } else { self.socket(target).map(|(port, _)| port) };
        let mut connected_port = stored.and_then(|stored| stored.connected_port).filter(|stored| Some(*stored) == port);
        let is_out_of_reach = match &result {
            Some(ProbeResult::CannotConnect(tried, _)) => Some(*tried) == port && connected_port.is_none(),
            result => *result == Some(ProbeResult::OutOfReach),
        };
        let measured = match result {
            Some(ProbeResult::Passes(latency) | ProbeResult::Connects(_, latency)) => latency,
            _ => None,
        };
        let latency_millis = measured.or(stored.and_then(|stored| stored.latency_millis)).filter(|_| self.is_timed);
        let (healthy, message) = match result {
            Some(ProbeResult::Passes(_)) => (Some(true), String::new()),
            Some(ProbeResult::Fails(message)) => (Some(false), message),
            Some(ProbeResult::Connects(tried, _)) if Some(tried) == port => {
                connected_port = port;
                (Some(true), String::new())
            }
            Some(ProbeResult::CannotConnect(tried, message)) if Some(tried) == connected_port => (Some(false), message),
            _ if self.requests() || connected_port.is_some() => {
                (stored.and_then(|stored| stored.healthy), String::new())
            }
            _ => (None, String::new()),
        };
        AddressHealth { healthy, message, connected_port, latency_millis, is_out_of_reach }
    }

    /// Where others probe a candidate without the hub. Route53 has a rule of its own for addresses that it cannot reach.
    pub(super) fn socket_for_others(self, candidate: &Candidate<'_>) -> Option<ProbeSocket> {
        let counts = self.requests() || self.check.provider_checks || candidate.health.connected_port.is_some();
        let is_usable = candidate.weight > 0 || candidate.standby.is_some();
        let (port, https) = self.socket(candidate.target).filter(|_| counts && is_usable)?;
        Some(ProbeSocket { port, https })
    }

    pub(super) fn probe(self, candidate: &Candidate<'_>, headers: &[(String, String)]) -> Option<Probe> {
        let (interval, timeout) = timing(self.check).ok()?;
        if candidate.is_unpublishable() {
            return None;
        }
        let (port, https) = self.socket(candidate.target)?;
        let health = &candidate.health;
        Some(Probe {
            host: self.host.to_owned(),
            cluster: candidate.target.cluster.name.clone(),
            mailbox: candidate.target.cluster.mailbox.clone(),
            address: candidate.address.clone(),
            port,
            https,
            check: self.check.clone(),
            interval,
            timeout,
            headers: headers.to_vec(),
            is_timed: self.is_timed,
            since: candidate.probed_since.clone(),
            last: if self.requests() || health.connected_port.is_some() { health.healthy } else { None },
        })
    }
}
