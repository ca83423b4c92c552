//! A hub process with a loopback address of its own.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU8, Ordering};

use pilotage_tests::world::{Tenant, World, block_on, eventually, http_get, metric};
use rustix::process::{Pid, Signal, kill_process};

/// A hub process, which is killed when this value is dropped.
pub(crate) struct Replica {
    world: &'static World,
    pub(crate) name: String,
    dns: SocketAddr,
    pub(crate) endpoints: MetricsAddress,
}

/// The address at which a process serves its metrics and health endpoints.
pub(crate) struct MetricsAddress(pub(crate) SocketAddr);

impl MetricsAddress {
    /// Picks a new loopback address, with a port that the sandbox has reserved.
    pub(crate) fn new(world: &World) -> Self {
        static NEXT: AtomicU8 = AtomicU8::new(1);
        Self(([127, 0, 3, NEXT.fetch_add(1, Ordering::Relaxed)], world.sandbox.http_port()).into())
    }

    pub(crate) fn flag(&self) -> String {
        format!("--metrics-listen={}", self.0)
    }

    /// Returns the response's body followed by its status code.
    pub(crate) fn get(&self, path: &str) -> String {
        http_get(self.0, path)
    }

    #[track_caller]
    pub(crate) fn until_ready(&self) {
        eventually(|| self.get("/readyz"), |answer| answer == "ok\n200");
    }

    /// The sum of the samples whose lines start with `series`.
    pub(crate) fn metric(&self, series: &str) -> f64 {
        metric(self.0, series).expect("the process gives its metrics")
    }
}

impl Replica {
    /// Starts a replica. Its Lease lasts an hour unless `flags` says otherwise, so that a loaded machine causes no
    /// election.
    pub(crate) fn start(tenant: &Tenant, name: &str, flags: &[&str]) -> Self {
        let (world, name) = (tenant.world, format!("{}-{name}", tenant.namespace));
        let endpoints = MetricsAddress::new(world);
        let dns = SocketAddr::new(endpoints.0.ip(), world.sandbox.dns_address().port());
        let usual =
            [format!("--identity={name}"), format!("--dns-listen={dns}"), endpoints.flag(), "--leader-lease=1h".into()];
        let is_given = |usual: &str| flags.iter().any(|flag| flag.split('=').next() == usual.split('=').next());
        let usual = usual.iter().map(String::as_str).filter(|usual| !is_given(usual));
        world.spawn_hub(&name, &usual.chain(flags.iter().copied()).collect::<Vec<_>>());
        eventually(|| endpoints.get("/healthz"), |answer| answer == "ok\n200");
        Self { world, name, dns, endpoints }
    }

    #[track_caller]
    pub(crate) fn leader(tenant: &Tenant, name: &str, flags: &[&str]) -> Self {
        let replica = Self::start(tenant, name, flags);
        replica.until_leading();
        replica
    }

    #[track_caller]
    pub(crate) fn standby(tenant: &Tenant, name: &str, flags: &[&str]) -> Self {
        let replica = Self::start(tenant, name, flags);
        replica.endpoints.until_ready();
        assert!(!replica.is_leading());
        replica
    }

    pub(crate) fn is_leading(&self) -> bool {
        self.endpoints.metric("pilotage_leader ") == 1.0
    }

    #[track_caller]
    pub(crate) fn until_leading(&self) {
        eventually(|| self.is_leading(), |is_leading| *is_leading);
    }

    pub(crate) fn dig(&self, question: &str) -> String {
        World::dig_at(self.dns, question)
    }

    #[track_caller]
    pub(crate) fn until_resolves(&self, question: &str, answer: &str) {
        eventually(|| self.dig(question), |found| found == answer);
    }

    pub(crate) fn log(&self) -> String {
        self.world.log(&self.name)
    }

    pub(crate) fn signal(&self, signal: Signal) {
        let pid = self.world.sandbox.pid(&self.name).and_then(|pid| Pid::from_raw(pid.cast_signed()));
        kill_process(pid.expect("it is running"), signal).expect("it is ours");
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the log of {}:\n{}", self.name, self.log());
        }
        drop(block_on(self.world.sandbox.kill(&self.name)));
    }
}
