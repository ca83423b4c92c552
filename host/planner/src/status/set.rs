//! A ListenerSet's status.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Condition, ConditionStatus, Key, ObjectState};
use pilotage_model::StatusExt;
use pilotage_model::text::{counted, printable, some_of, truncate};
use serde_json::{Value, json};

use super::{listener, merge_conditions, object_report};
use crate::catalog::Admission;
use crate::gateway::ListenerSet;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::stages::listeners::{CertificateState, CheckedListener};
use crate::stages::sources::ListenerSource;
use crate::stored::Stored;

fn is_valid(listener: &CheckedListener) -> bool {
    listener.is_deliverable() || (listener.is_accepted() && listener.certificate_state == CertificateState::BeingIssued)
}

/// A set is accepted if at least one of its listeners is valid.
pub(super) fn is_accepted(plan: &Plan, source: &ListenerSource) -> bool {
    plan.listeners.of_source(source).iter().any(is_valid)
}

fn refused(reason: &str, message: &str) -> Vec<Condition> {
    ["Accepted", "Programmed"].map(|kind| Condition::new(kind, false, reason, message)).into()
}

/// The status of each of a gateway's sets. `stored` finds a set, which is skipped if it has changed since the plan was
/// made.
pub fn sets<'a>(
    progress: &Progress<'_>,
    stored: impl Fn(&Key) -> Option<&'a Stored<Arc<ListenerSet>>>,
    now: Timestamp,
) -> Vec<(&'a Stored<Arc<ListenerSet>>, Value)> {
    let status = |source: &ListenerSource| {
        let stored = stored(source.object.key()).filter(|stored| stored.meta.generation == source.object.generation)?;
        Some((stored, status(progress, source, &stored.status, now)))
    };
    progress.plan.listeners.sets().iter().filter_map(status).collect()
}

fn status(progress: &Progress<'_>, source: &ListenerSource, stored: &Value, now: Timestamp) -> Value {
    let (plan, generation) = (progress.plan, source.object.generation);
    let listeners = if source.refusal.is_some() { &[] } else { plan.listeners.of_source(source) };
    let judged: Vec<_> =
        listeners.iter().map(|listener| (listener, listener::conditions(progress, listener))).collect();
    let invalid: Vec<_> =
        listeners.iter().filter(|listener| !is_valid(listener)).map(|listener| &listener.own_name).collect();
    let blame = format!("{} not valid: {}", counted(invalid.len(), "listener"), some_of(&invalid));
    let conditions = match &source.refusal {
        Some(fault) => refused(fault.reason, &fault.message),
        None if plan.gateway.refusal().is_some() => refused("ParentNotAccepted", "the Gateway is not valid"),
        None if !is_accepted(plan, source) => refused("ListenersNotValid", &blame),
        None if invalid.is_empty() => {
            vec![
                Condition::new("Accepted", true, "Accepted", "the Gateway takes its listeners"),
                programmed(progress, source, &judged),
            ]
        }
        None => {
            vec![Condition::new("Accepted", true, "ListenersNotValid", blame), programmed(progress, source, &judged)]
        }
    };
    let entries = judged
        .into_iter()
        .map(|(listener, conditions)| listener::status(progress, listener, conditions, stored, generation, now));
    let entries: Vec<Value> = entries.collect();
    json!({
        "conditions": merge_conditions(conditions, stored, generation, now),
        "listeners": (!entries.is_empty()).then_some(entries),
    })
}

fn programmed(
    progress: &Progress<'_>,
    source: &ListenerSource,
    judged: &[(&CheckedListener, Vec<Condition>)],
) -> Condition {
    let is_late = |(listener, conditions): &&(&CheckedListener, Vec<Condition>)| {
        is_valid(listener) && !Condition::find(conditions, "Programmed").is_some_and(Condition::is_true)
    };
    let late = some_of(judged.iter().filter(is_late).map(|(listener, _)| &listener.own_name));
    if late.is_empty() {
        return Condition::new(
            "Programmed",
            true,
            "Programmed",
            "every cluster of the gateway serves its valid listeners",
        );
    }
    if progress.plan.targets.chosen.iter().any(|target| target.keeps_old_copy(&source.object.id)) {
        let message = format!("a transform of the gateway fails, so a cluster keeps what it had, without: {late}");
        return Condition::new("Programmed", false, "Invalid", message);
    }
    let reports =
        progress.plan.targets.chosen.iter().filter_map(|target| object_report(progress, target, &source.object.id));
    match reports.max_by_key(|report| report.state).filter(|report| report.state >= ObjectState::Failed) {
        Some(report) => {
            let message = format!("a cluster does not take it: {}", truncate(&printable(&report.message), 512));
            Condition::new("Programmed", false, "Invalid", message)
        }
        None => Condition::new("Programmed", false, "Pending", format!("not yet served by every cluster: {late}")),
    }
}

/// The status of a set that is not part of any plan, if this hub should write it.
pub fn unplanned_set(stored: &Stored<Arc<ListenerSet>>, admission: Admission, now: Timestamp) -> Option<Value> {
    match admission {
        Admission::Allowed | Admission::Foreign => None,
        Admission::NotAllowed => {
            let fault = ListenerSource::not_allowed();
            let conditions = refused(fault.reason, &fault.message);
            let conditions = merge_conditions(conditions, &stored.status, stored.meta.generation, now);
            Some(json!({"conditions": conditions, "listeners": null}))
        }
        Admission::Orphaned => Condition::find(&stored.status.conditions(), "Accepted")
            .is_some_and(Condition::is_true)
            .then(|| released(stored, now)),
    }
}

/// The status of a Gateway or a ListenerSet that this hub has released, and that no other controller serves.
pub fn released<T>(stored: &Stored<T>, now: Timestamp) -> Value {
    let waiting = refused("Pending", "no controller serves the Gateway").into_iter();
    let waiting = waiting.map(|condition| Condition { status: ConditionStatus::Unknown, ..condition }).collect();
    let conditions = Condition::stamp(waiting, &stored.status.conditions(), stored.meta.generation, now);
    json!({"conditions": conditions, "listeners": null, "addresses": null, "attachedListenerSets": null})
}
