//! Two replicas of the hub, of which a run kills whichever leads.

use std::net::SocketAddr;

use pilotage_crds::Kind;
use pilotage_crds::names::{DEFAULT_CONTROLLER, Instance};
use pilotage_tests::world::{Tenant, World, block_on};

use serde_json::Value;

use super::script::Successor;

/// The names of the replicas' processes, which are also their identities.
const REPLICAS: [&str; 2] = ["hub", "second-hub"];
const LEASE: &str = "--leader-lease=3s";

pub(super) struct Hubs {
    admin: Tenant,
    /// The replica that stays down until the other one has taken over.
    down: Option<&'static str>,
    /// The Lease's `acquireTime` at the last kill. There is no leader until that has changed.
    ended_term: Value,
}

impl Hubs {
    pub(super) fn start(world: &'static World) -> Self {
        // A hub that is stopped releases its Lease, which would otherwise take long to run out.
        block_on(world.sandbox.stop(REPLICAS[0])).expect("the hub stops");
        world.restart_hub(&[LEASE, &format!("--identity={}", REPLICAS[0])]);
        let dns = SocketAddr::from(([127, 0, 4, 100], world.sandbox.dns_address().port()));
        world.spawn_hub(REPLICAS[1], &[LEASE, &format!("--dns-listen={dns}")]);
        Self { admin: world.admin(), down: None, ended_term: Value::Null }
    }

    /// The replica that leads, and the Lease's `acquireTime`.
    fn leader(&self) -> Option<(&'static str, Value)> {
        let lease = self.admin.get(Kind::Lease, &format!("pilotage-hub-{}", Instance::new(DEFAULT_CONTROLLER).id()));
        let holder = REPLICAS.into_iter().find(|replica| lease["spec"]["holderIdentity"] == *replica)?;
        let term = &lease["spec"]["acquireTime"];
        (*term != self.ended_term).then(|| (holder, term.clone()))
    }

    /// Kills the leader. Returns false if there is none at the moment.
    pub(super) fn kill_leader(&mut self, successor: Successor) -> bool {
        let Some((leader, term)) = self.leader() else { return false };
        self.admin.world.kill(leader);
        self.restore();
        (self.down, self.ended_term) = (Some(leader), term);
        if successor == Successor::Restarted {
            self.restore();
        }
        true
    }

    /// Starts the replica that is down as the standby, once the other one leads.
    pub(super) fn restore_after_takeover(&mut self) {
        if self.down.is_some() && self.leader().is_some() {
            self.restore();
        }
    }

    fn restore(&mut self) {
        if let Some(replica) = self.down.take() {
            self.admin.world.ensure_running(replica);
        }
    }
}
