//! The result of applying one object, and the delay before a failed object is tried again.

use std::time::Duration;

use pilotage_crds::{Key, Kind, ObjectState, RouteFault};

/// The agent has to poll after a failure, because no watch shows when a conflicting object or a refusal goes away.
pub(crate) const RETRY_DELAY: Duration = Duration::from_secs(3);

/// Returns [`RETRY_DELAY`], or a longer delay when many objects have failed, so that the request rate stays bounded.
pub(crate) fn retry_delay(failures: usize) -> Duration {
    RETRY_DELAY.mul_f64((failures as f64 / 32.0).max(1.0))
}

/// The state of one delivered object, as the Delivery's status reports it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ApplyResult {
    pub(crate) state: ObjectState,
    pub(crate) message: String,
    /// Whether objects that refer to this one must wait, so that no Gateway serves without its key or with a wrong one.
    pub(crate) blocks_dependents: bool,
    /// For a route, the reason why its references do not resolve.
    pub(crate) reason: Option<&'static str>,
}

impl ApplyResult {
    pub(crate) fn applied() -> Self {
        Self { state: ObjectState::Applied, message: String::new(), blocks_dependents: false, reason: None }
    }

    pub(crate) fn not_applied(state: ObjectState, message: impl Into<String>) -> Self {
        Self { state, message: message.into(), blocks_dependents: true, reason: None }
    }

    pub(crate) fn pending(message: impl Into<String>) -> Self {
        Self::not_applied(ObjectState::Pending, message)
    }

    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::not_applied(ObjectState::Failed, message)
    }

    pub(crate) fn conflict(message: impl Into<String>) -> Self {
        Self::not_applied(ObjectState::Conflict, message)
    }

    /// The result for a route that is kept back, because it would answer with errors.
    pub(crate) fn missing_backend(service: &Key) -> Self {
        Self {
            reason: Some(RouteFault::BACKEND_NOT_FOUND),
            ..Self::pending(format!("the Service {service} does not exist"))
        }
    }

    pub(crate) fn missing_secret_data() -> Self {
        Self::pending("its data has not reached the mailbox yet")
    }

    /// The result for an object of this kind that the cluster's API server refused.
    pub(crate) fn refused(kind: Kind, message: String) -> Self {
        let hint = match kind {
            Kind::ListenerSet => "; for a data plane without ListenerSets, give the GatewayClass `listenerSets: Merge`",
            _ => "",
        };
        Self::failed(message + hint)
    }

    pub(crate) fn missing_crd(kind: Kind) -> Self {
        Self::refused(kind, format!("this cluster has no CRD for {kind} {}; install it", kind.api_version()))
    }

    pub(crate) fn owned_by_other_gateway() -> Self {
        Self::conflict("it belongs to another gateway or hub; rename one, or map them to different namespaces")
    }

    pub(crate) fn is_applied(&self) -> bool {
        self.state == ObjectState::Applied
    }
}
