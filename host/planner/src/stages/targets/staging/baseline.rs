//! Measures what a cluster serves, just before it gets a new revision.

use std::collections::HashMap;

use pilotage_crds::{
    Baseline, BaselineListener, Condition, DeliverySpec, DeliveryStatus, Kind, ListenerReport, ObjectId, PackedObject,
};

use crate::fleet::Cluster;
use crate::gateway::DeliveredListener;
use crate::stages::context::Context;

pub(super) fn measure(context: &Context<'_>, cluster: &Cluster, stored: &DeliverySpec) -> Baseline {
    let delivery = &context.observed.deliveries[&cluster.mailbox];
    let report = delivery.status.as_ref();
    let programmed = |conditions: &[Condition]| Condition::find(conditions, "Programmed").map(Condition::is_true);
    let is_current = report.is_some_and(|report| {
        Some(report.observed_generation) == delivery.metadata.generation && programmed(&report.conditions) == Some(true)
    });
    // A cluster that has just returned to its last good revision may still report on the one that failed.
    if !is_current
        && stored.previous.is_none()
        && let Some(baseline) = &stored.baseline
    {
        return Baseline::clone(baseline);
    }

    let reports: HashMap<&str, &ListenerReport> =
        report.iter().flat_map(|report| &report.listeners).map(|entry| (entry.name.as_str(), entry)).collect();
    let listener = |(hostname, listener): (String, DeliveredListener)| {
        // A data plane that is catching up reports no conditions for a listener, and some never report listeners.
        let routes = match reports.get(listener.name.as_str()) {
            Some(entry) => {
                (programmed(&entry.conditions) != Some(false) && !is_refused(entry)).then_some(entry.attached_routes)
            }
            None => (reports.is_empty() && listener.is_in_gateway).then_some(0),
        };
        BaselineListener { name: listener.name, hostname: (!hostname.is_empty()).then_some(hostname), routes }
    };
    let records = context.observed.records.values().map(|record| &record.spec);
    let healthy = records.filter(|record| {
        record.endpoints.iter().any(|endpoint| endpoint.cluster == cluster.name && endpoint.healthy == Some(true))
    });
    Baseline {
        listeners: stored.objects.iter().flat_map(DeliveredListener::all_in).map(listener).collect(),
        addresses: report.iter().flat_map(|report| &report.addresses).map(|address| address.value.clone()).collect(),
        healthy_hosts: healthy.map(|record| record.host.clone()).collect(),
        unserved_routes: unserved_routes(stored, report),
    }
}

/// The routes of the gateway's own namespace that the cluster does not serve.
fn unserved_routes(stored: &DeliverySpec, report: Option<&DeliveryStatus>) -> Vec<String> {
    let namespace = &stored.gateway.namespace;
    match report.and_then(|report| report.routes.as_ref()) {
        Some(routes) if !routes.unlisted.contains(namespace) => {
            let ids = routes.faults.iter().filter_map(|fault| ObjectId::parse(&fault.route, &Kind::ROUTES));
            ids.filter(|id| id.key.namespace == *namespace).map(|id| id.to_string()).collect()
        }
        _ if stored.objects.iter().any(PackedObject::is_route) => vec!["*".to_owned()],
        _ => Vec::new(),
    }
}

fn is_refused(listener: &ListenerReport) -> bool {
    Condition::find(&listener.conditions, "Accepted").is_some_and(|accepted| !accepted.is_true())
}
