//! The status of every kind, within Gateway API's limits.
//!
//! Each function takes the stored status and gives one that equals it unless something has changed.

mod attached;
mod gateway;
mod listener;
mod placement;
mod plugin;
mod policy;
mod set;
mod zone;

use jiff::Timestamp;
use pilotage_crds::{Condition, ObjectId, ObjectReport};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::attached::attached;
pub use self::gateway::gateway;
pub use self::placement::{SERVED_NOWHERE, placement};
pub use self::plugin::plugin;
pub use self::policy::{Outcome, policy};
pub use self::set::{outsider, released, sets};
pub(crate) use self::zone::is_published;
pub use self::zone::{record, zone};
use crate::catalog::Stored;
use crate::meta::items;
use crate::plan::Target;
use crate::problem::Problem;
use crate::rollout::Rollout;

/// The most conditions that Gateway API allows in one list.
const MAX_CONDITIONS: usize = 8;

/// A condition of ours that a listener has only while its host is in a zone.
const DNS_READY: &str = "DNSReady";

fn conditions_of(status: &Value) -> Vec<Condition> {
    items(&status["conditions"]).iter().filter_map(|condition| Condition::deserialize(condition).ok()).collect()
}

/// Stamps our conditions, and keeps those of other types, which other controllers add, while there is room.
fn merge_conditions(ours: Vec<Condition>, stored: &Value, generation: i64, now: Timestamp) -> Vec<Condition> {
    let before = conditions_of(stored);
    let mut conditions = Condition::stamp(ours, &before, generation, now);
    let foreign: Vec<_> = before
        .into_iter()
        .filter(|old| old.kind != DNS_READY && Condition::find(&conditions, &old.kind).is_none())
        .collect();
    conditions.extend(foreign);
    conditions.truncate(MAX_CONDITIONS);
    conditions
}

/// What a cluster reports of its copy of one of the hub's objects.
fn object_report<'a>(rollout: &Rollout<'a>, target: &Target, id: &ObjectId) -> Option<&'a ObjectReport> {
    let (copy, delivery) =
        (target.parcel.as_ref()?.copy_of(id)?, rollout.observed.deliveries.get(&target.cluster.mailbox)?);
    // A set or a policy can change while the Gateway's generation does not.
    let report = rollout.report(target).filter(|_| delivery.spec.objects.contains(copy))?;
    report.of(copy.id()?)
}

/// The status of a GatewayClass of ours.
pub fn class<T>(stored: &Stored<T>, checked: Result<(), Problem>, now: Timestamp) -> Value {
    let accepted = match checked {
        Ok(()) => Condition::new("Accepted", true, "Accepted", "Pilotage places this class's Gateways"),
        Err(problem) => Condition::new("Accepted", false, "InvalidParameters", problem.to_string()),
    };
    json!({"conditions": merge_conditions(vec![accepted], &stored.status, stored.meta.generation, now)})
}
