//! Whether this replica leads, and whether it is ready.
//!
//! Only the leader writes. A standby keeps its cache current, compiles plugins and CEL, answers the webhook and serves
//! the embedded zones, so that it can take over at once. The fence enforces this: it shuts by this process's own clock
//! when the Lease may have run out.

use parking_lot::Mutex;
use pilotage_client::Fence;
use pilotage_telemetry::Counter;
use tokio::sync::watch;

static TERMS: Counter<0> = Counter::new("pilotage_leader_terms", "Times that this replica has begun to lead", []);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The Leases have not been read yet.
    Starting,
    Standby,
    /// This replica has the Lease, and lists every kind again before it writes.
    Elected,
    Leader,
    /// Another install has the same controller name. The message says which.
    StandingBack(String),
    ShuttingDown,
}

pub(crate) struct Leadership {
    pub(crate) fence: Fence,
    /// This replica's name in the Lease.
    pub(crate) identity: String,
    role: watch::Sender<Role>,
    /// Whether every kind has been listed and the embedded zones are served. The lock also keeps an older report of
    /// readiness from overwriting a newer one.
    has_started: Mutex<bool>,
}

impl Leadership {
    pub(crate) fn new(fence: Fence, identity: String) -> Self {
        let role = watch::Sender::new(Role::Starting);
        let leadership = Self { fence, identity, role, has_started: Mutex::new(false) };
        leadership.report_readiness();
        leadership
    }

    /// Whether this replica may write right now.
    pub(crate) fn is_leading(&self) -> bool {
        self.fence.is_open()
    }

    pub(crate) fn role(&self) -> Role {
        self.role.borrow().clone()
    }

    pub(crate) fn role_changes(&self) -> watch::Receiver<Role> {
        self.role.subscribe()
    }

    pub(crate) async fn until_leader(&self) {
        // The wait fails only when the sender is dropped, and `self` has the sender.
        let _ = self.role.subscribe().wait_for(|role| *role == Role::Leader).await;
    }

    /// Changes the role, and returns false if it was that already. For every role but the leader's, this shuts the
    /// fence and then calls `step_down`.
    pub(crate) fn set_role(&self, role: Role, step_down: impl FnOnce()) -> bool {
        if self.role() == role {
            return false;
        }
        if role == Role::Leader {
            self.fence.open();
            TERMS.add([], 1);
        } else {
            self.fence.end();
            step_down();
            // Adding zero makes the series appear on a replica that has never led.
            TERMS.add([], 0);
        }
        let identity = &self.identity;
        match (self.role.send_replace(role.clone()), role) {
            (Role::Leader, Role::Standby) => tracing::warn!(identity, "lost the Lease; standing by"),
            (Role::Elected, Role::Standby) | (_, Role::Starting | Role::Elected) => {}
            (_, Role::Standby) => tracing::info!(identity, "standing by"),
            (_, Role::Leader) => tracing::info!(identity, "leading"),
            (_, Role::StandingBack(message)) => tracing::error!("{message}"),
            (_, Role::ShuttingDown) => tracing::info!(identity, "ending"),
        }
        self.report_readiness();
        true
    }

    /// Notes that every kind has been listed and that the embedded zones are served.
    pub(crate) fn finish_startup(&self) {
        *self.has_started.lock() = true;
        self.report_readiness();
    }

    /// A replica that loses the API server later stays ready, because it must go on answering DNS.
    fn report_readiness(&self) {
        let has_started = self.has_started.lock();
        pilotage_telemetry::set_readiness(match self.role() {
            Role::StandingBack(message) => Err(message),
            Role::ShuttingDown => Err("ending".into()),
            Role::Starting => Err("the leader's Lease has not been read yet; if this lasts, the log says why".into()),
            Role::Standby | Role::Elected | Role::Leader if *has_started => Ok(()),
            Role::Standby | Role::Elected | Role::Leader => {
                Err("not every kind has been listed yet; if this lasts, the log says why".into())
            }
        });
    }
}
