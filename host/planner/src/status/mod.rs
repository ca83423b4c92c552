//! Builds the status of every kind, within Gateway API's limits.
//!
//! Each function takes the stored status, and returns an equal one unless something has changed, so that an idle hub
//! writes nothing.

mod attached;
mod gateway;
mod history;
mod listener;
mod placement;
mod plugin;
mod policy;
mod route;
mod set;
mod zone;

use jiff::Timestamp;
use pilotage_crds::{Condition, ObjectId, ObjectReport};
use pilotage_model::StatusExt;
use serde_json::{Value, json};

pub use self::attached::attached;
pub use self::gateway::gateway;
pub use self::history::{DRAINED, IRREPLACEABLE, LEAVING};
pub use self::placement::{PROGRESSING, ROLLED_OUT, SERVED_NOWHERE, placement};
pub use self::plugin::plugin;
pub use self::policy::{TargetState, policy};
pub use self::route::RouteStatuses;
pub use self::set::{released, sets, unplanned_set};
pub use self::zone::{record, zone};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::stages::targets::Target;
use crate::stored::Stored;

/// The most conditions that Gateway API allows in one list.
const MAX_CONDITIONS: usize = 8;

/// A listener has this condition only while its host is in a zone.
const DNS_READY: &str = "DNSReady";

/// Stamps our conditions, and keeps those that other controllers have added for as long as the limit allows.
fn merge_conditions(ours: Vec<Condition>, stored: &Value, generation: i64, now: Timestamp) -> Vec<Condition> {
    let before = stored.conditions();
    let mut conditions = Condition::stamp(ours, &before, generation, now);
    let foreign: Vec<_> = before
        .into_iter()
        .filter(|old| old.kind != DNS_READY && Condition::find(&conditions, &old.kind).is_none())
        .collect();
    conditions.extend(foreign);
    conditions.truncate(MAX_CONDITIONS);
    conditions
}

/// A cluster's report on its copy of one of the hub's objects.
fn object_report<'a>(progress: &Progress<'a>, target: &Target, id: &ObjectId) -> Option<&'a ObjectReport> {
    let (copy, delivery) =
        (target.rendered.as_ref()?.copy_of(id)?, progress.observed.deliveries.get(&target.cluster.mailbox)?);
    // A set or a policy can change while the Gateway's generation stays the same, so the copy itself is compared.
    if !delivery.spec.objects.contains(copy) {
        return None;
    }
    progress.report(target)?.of(copy.id()?)
}

/// The status of a GatewayClass of ours.
pub fn class<T>(stored: &Stored<T>, checked: Result<(), Problem>, now: Timestamp) -> Value {
    let accepted = match checked {
        Ok(()) => Condition::new("Accepted", true, "Accepted", "Pilotage places this class's Gateways"),
        Err(problem) => Condition::new("Accepted", false, "InvalidParameters", problem.to_string()),
    };
    json!({"conditions": merge_conditions(vec![accepted], &stored.status, stored.meta.generation, now)})
}
