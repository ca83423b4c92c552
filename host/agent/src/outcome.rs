//! What became of an object that was to be applied, and when to try again.

use std::time::Duration;

use pilotage_crds::{Kind, ObjectState};

/// How soon to look again at an object that is in the way, or that the cluster refused. Neither is watched.
pub(crate) const RETRY: Duration = Duration::from_secs(3);

/// [`RETRY`], and longer where many objects have failed, so that the rate of requests stays bounded.
pub(crate) fn retry_pause(failures: usize) -> Duration {
    RETRY.mul_f64((failures as f64 / 32.0).max(1.0))
}

/// What became of one object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) state: ObjectState,
    pub(crate) message: String,
    /// Whether a Gateway that names it has to wait, lest it serve without its key or with another's.
    pub(crate) blocks: bool,
}

impl Outcome {
    pub(crate) fn applied() -> Self {
        Self { state: ObjectState::Applied, message: String::new(), blocks: false }
    }

    pub(crate) fn blocking(state: ObjectState, message: impl Into<String>) -> Self {
        Self { state, message: message.into(), blocks: true }
    }

    pub(crate) fn is_applied(&self) -> bool {
        self.state == ObjectState::Applied
    }

    pub(crate) fn without_data() -> Self {
        Self::blocking(ObjectState::Pending, "its data has not reached the mailbox yet")
    }

    pub(crate) fn refused(kind: Kind, why: String) -> Self {
        let or_merge = match kind {
            Kind::ListenerSet => "; for a data plane without ListenerSets, give the GatewayClass `listenerSets: Merge`",
            _ => "",
        };
        Self::blocking(ObjectState::Failed, why + or_merge)
    }

    pub(crate) fn without_crd(kind: Kind) -> Self {
        Self::refused(kind, format!("this cluster has no CRD for {kind} {}; install it", kind.api_version()))
    }

    pub(crate) fn rival() -> Self {
        Self::blocking(
            ObjectState::Conflict,
            "it belongs to another gateway or hub; rename one, or map them to different namespaces",
        )
    }
}
