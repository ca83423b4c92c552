//! Sets up a tenant's zone, and queries the hub's name server.

use std::net::SocketAddr;

use pilotage_crds::Kind;
use pilotage_crds::names::{DEFAULT_CONTROLLER, Instance};
use serde_json::{Value, json};

use super::{Backend, Tenant, World, command, eventually, run};

impl World {
    /// Asks the hub's name server a question such as `www.example.test A`. Returns the sorted answers, as in `192.0.2.1
    /// 192.0.2.2`.
    pub fn dig(&self, question: &str) -> String {
        Self::dig_at(self.sandbox.dns_address(), question)
    }

    /// Like [`dig`](Self::dig), for any name server.
    pub fn dig_at(server: SocketAddr, question: &str) -> String {
        let mut dig = command("dig");
        dig.args([
            "-r",
            "+short",
            "+norecurse",
            "+time=10",
            "-p",
            &server.port().to_string(),
            &format!("@{}", server.ip()),
        ]);
        let answer = run(dig.args(question.split(' ')), "").out;
        let mut lines: Vec<_> = answer.lines().collect();
        lines.sort_unstable();
        lines.join(" ")
    }

    /// Waits until [`dig`](Self::dig) gets this answer.
    #[track_caller]
    pub fn until_resolves(&self, question: &str, answer: &str) {
        eventually(|| self.dig(question), |found| found == answer);
    }
}

impl Tenant {
    /// Applies the ManagedZone `zone`. By default it covers every [`host`](Self::host) of the tenant, with a TTL of 1
    /// s.
    pub fn zone(&self, mut spec: Value) {
        for (field, default) in [("domainName", json!(format!("{}.test", self.namespace))), ("ttl", json!(1))] {
            if spec[field].is_null() {
                spec[field] = default;
            }
        }
        self.apply(Kind::ManagedZone, "zone", json!({"spec": spec}));
    }

    /// Applies a DNSHealthCheck that probes this backend for a gateway at a short interval. `more` has further fields
    /// of its spec.
    pub fn health_check(&self, gateway: &str, backend: &Backend, more: Value) {
        let mut spec = json!({"path": "/healthz", "port": backend.port, "interval": "200ms", "timeout": "5s", "failureThreshold": 2});
        for (field, value) in more.as_object().into_iter().flatten() {
            spec[field] = value.clone();
        }
        self.policy(Kind::DNSHealthCheck, gateway, spec);
    }

    /// The name of the DNSRecord of a listener's [`host`](Self::host).
    pub fn record_name(&self, listener: &str) -> String {
        Instance::new(DEFAULT_CONTROLLER).record(&self.host(listener))
    }

    /// Waits until a listener's [`host`](Self::host) has just these IPv4 addresses.
    #[track_caller]
    pub fn until_resolves(&self, listener: &str, addresses: &str) {
        self.world.until_resolves(&self.host(listener), addresses);
    }

    /// Waits until a listener's DNSRecord has an endpoint with this part, and returns the record.
    #[track_caller]
    pub fn until_endpoint(&self, listener: &str, part: Value) -> Value {
        self.until_has(Kind::DNSRecord, &self.record_name(listener), json!({"spec": {"endpoints": [part]}}))
    }
}
