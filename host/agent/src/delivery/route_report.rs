//! Reports which of a Delivery's routes the cluster does not serve, and why.

use std::collections::{BTreeSet, HashSet};

use pilotage_crds::{Condition, Kind, ObjectId, ObjectState, RouteFault, RoutesReport};
use pilotage_model::text::truncate;

use super::backends::{BackendState, Backends};
use super::observed_status::ObservedStatus;
use super::parsed::{Entry, ParsedDelivery};
use crate::apply_result::ApplyResult;

/// The limit for all the faults together.
const MAX_FAULT_BYTES: usize = 128 << 10;
const MAX_MESSAGE_BYTES: usize = 300;
/// While a data plane works through thousands of new routes, a list of them would be rewritten for each.
const MAX_PENDING: usize = 32;

/// The arguments are those of [`delivery_status`](super::delivery_status).
pub(super) fn report(
    delivery: &ParsedDelivery,
    results: &[ApplyResult],
    observe: impl Fn(usize) -> Option<ObservedStatus>,
    backends: &Backends,
) -> Option<RoutesReport> {
    delivery.objects().last().filter(|object| object.is_route())?;
    let ids = delivery.entries.iter().filter_map(|entry| entry.id.as_ref());
    let parents: HashSet<&ObjectId> = ids.filter(|id| [Kind::Gateway, Kind::ListenerSet].contains(&id.kind)).collect();
    let mut faults = Vec::new();
    for (index, object) in delivery.objects().iter().enumerate().filter(|(_, object)| object.is_route()) {
        let reported = || observe(index).unwrap_or_default().route_conditions(&parents);
        faults.extend(object.original().zip(find_fault(&delivery.entries[index], &results[index], reported, backends)));
    }

    // The faults of other namespaces must not crowd out those of the gateway's own.
    faults.sort_by_key(|(route, _)| route.key.namespace != delivery.resource.spec.gateway.namespace);
    let (mut report, mut unlisted) = (RoutesReport::default(), BTreeSet::new());
    let (mut bytes, mut pending) = (0, 0);
    for (route, fault) in faults {
        let fault = RouteFault { route: route.to_string(), ..fault };
        pending += usize::from(fault.is_pending());
        let size = serde_json::to_vec(&fault).map_or(0, |json| json.len());
        if bytes + size > MAX_FAULT_BYTES || (fault.is_pending() && pending > MAX_PENDING) {
            unlisted.insert(route.key.namespace);
        } else {
            bytes += size;
            report.faults.push(fault);
        }
    }
    report.unlisted = unlisted.into_iter().collect();
    Some(report)
}

/// `reported` gives the data plane's conditions for the route.
fn find_fault(
    entry: &Entry,
    result: &ApplyResult,
    reported: impl FnOnce() -> Vec<Condition>,
    backends: &Backends,
) -> Option<RouteFault> {
    let fault = |kind: &str, reason: &str, message: &str| {
        let (reason, message) = (truncate(reason, MAX_MESSAGE_BYTES), truncate(message, MAX_MESSAGE_BYTES));
        Some(RouteFault { route: String::new(), kind: kind.to_owned(), reason, message })
    };
    match (result.state, result.reason) {
        (ObjectState::Applied, _) => {}
        (_, Some(reason)) => return fault("ResolvedRefs", reason, &result.message),
        (state, None) => return fault("Applied", &format!("{state:?}"), &result.message),
    }
    let conditions = reported();
    let failed = |kind| Condition::find(&conditions, kind).filter(|condition| !condition.is_true());
    if let Some(refusal) = failed("Accepted") {
        return fault("Accepted", &refusal.reason, &refusal.message);
    }
    for service in &entry.services {
        let (reason, why) = match backends.state(service) {
            BackendState::Ready => continue,
            BackendState::Missing => (RouteFault::BACKEND_NOT_FOUND, "does not exist"),
            BackendState::NotReady => (RouteFault::BACKEND_NOT_READY, "has no ready endpoint"),
            BackendState::Unknown => ("Pending", "has yet to be found"),
        };
        return fault("ResolvedRefs", reason, &format!("the Service {service} {why}"));
    }
    match failed("ResolvedRefs") {
        Some(unresolved) => fault("ResolvedRefs", &unresolved.reason, &unresolved.message),
        None if Condition::find(&conditions, "Accepted").is_none() => fault("Accepted", "Pending", ""),
        None => None,
    }
}
