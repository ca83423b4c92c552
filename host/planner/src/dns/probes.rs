//! What to probe, and what a probe's verdict counts for.

use std::time::Duration;

use pilotage_crds::{Endpoint, HealthCheck, ProbeProtocol};

use super::endpoints::Candidate;
use crate::plan::Target;
use crate::policy::timing;
use crate::render::Delivered;

/// What a probe has found of an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It passes its health check.
    Passes,
    /// It fails its health check, and what the probe saw.
    Fails(String),
    /// The default probe connects to this port.
    Connects(u16),
    /// The default probe cannot connect to this port, and why.
    CannotConnect(u16, String),
    /// The hub has no route to it, or no resolver for it.
    OutOfReach,
}

/// Gives the verdict on a host at a cluster's address, if there is one: `(host, cluster, address)`.
pub type Verdicts<'a> = dyn Fn(&str, &str, &str) -> Option<Verdict> + 'a;

/// One address to probe for one host. Its headers may hold a token, so it has no `Debug`.
#[non_exhaustive]
pub struct Probe {
    /// The host.
    pub host: String,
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
    /// How long one may take.
    pub timeout: Duration,
    /// The request headers.
    pub headers: Vec<(String, String)>,
    /// The stored verdict.
    pub last: Option<bool>,
}

/// How one host is probed.
#[derive(Clone, Copy)]
pub(super) struct Probing<'a> {
    pub(super) host: &'a str,
    pub(super) check: &'a HealthCheck,
    /// Whether the hub connects where the check has no path.
    pub(super) by_default: bool,
}

/// What is known of an address's health.
#[derive(Default)]
pub(super) struct Health {
    pub(super) healthy: Option<bool>,
    pub(super) message: String,
    pub(super) connected_port: Option<u16>,
    /// Whether its own probe can tell nothing, so that it goes by its cluster's other addresses.
    pub(super) is_out_of_reach: bool,
}

impl Probing<'_> {
    pub(super) fn requests(self) -> bool {
        self.check.path.is_some()
    }

    /// The port, and whether it has TLS. They come from the listener as this cluster has it, which a transform may have moved.
    fn socket(self, target: &Target) -> Option<(u16, bool)> {
        let check = self.check;
        let fit = |listener: &&Delivered| {
            let protocol_fits = check.protocol.is_none_or(|it| (it == ProbeProtocol::HTTPS) == listener.is_https);
            (check.port.is_none_or(|port| listener.port == Some(port)), protocol_fits, listener.is_https)
        };
        let listeners = target.listeners_of(Some(self.host)).iter().filter(|listener| !listener.is_udp);
        let listener = listeners.max_by_key(fit).filter(|_| self.requests() || self.by_default)?;
        Some((check.port.or(listener.port)?, check.protocol.map_or(listener.is_https, |it| it == ProbeProtocol::HTTPS)))
    }

    /// Nobody has asked for the default probe, and a firewall may keep the hub out. So its failure counts only where
    /// it has connected before.
    pub(super) fn judge(self, verdict: Option<Verdict>, target: &Target, stored: Option<&Endpoint>) -> Health {
        let port = self.socket(target).map(|(port, _)| port).filter(|_| !self.requests());
        let mut connected_port = stored.and_then(|stored| stored.connected_port).filter(|it| Some(*it) == port);
        let is_out_of_reach = match &verdict {
            Some(Verdict::CannotConnect(tried, _)) => Some(*tried) == port && connected_port.is_none(),
            verdict => *verdict == Some(Verdict::OutOfReach),
        };
        let (healthy, message) = match verdict {
            Some(Verdict::Passes) => (Some(true), String::new()),
            Some(Verdict::Fails(message)) => (Some(false), message),
            Some(Verdict::Connects(tried)) if Some(tried) == port => {
                connected_port = port;
                (Some(true), String::new())
            }
            Some(Verdict::CannotConnect(tried, message)) if Some(tried) == connected_port => (Some(false), message),
            _ => (
                stored.filter(|_| self.requests() || connected_port.is_some()).and_then(|it| it.healthy),
                String::new(),
            ),
        };
        Health { healthy, message, connected_port, is_out_of_reach }
    }

    pub(super) fn probe(self, candidate: &Candidate<'_>, headers: &[(String, String)]) -> Option<Probe> {
        let (interval, timeout) = timing(self.check).ok()?;
        let (port, https) = self.socket(candidate.target).filter(|_| !candidate.is_unpublishable())?;
        let health = &candidate.health;
        Some(Probe {
            host: self.host.to_owned(),
            address: candidate.address.clone(),
            port,
            https,
            check: self.check.clone(),
            interval,
            timeout,
            headers: headers.to_vec(),
            last: health.healthy.filter(|_| self.requests() || health.connected_port.is_some()),
        })
    }
}
