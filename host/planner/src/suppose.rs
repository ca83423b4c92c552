//! The reports that a preview supposes, in place of those that agents would send.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{
    Condition, Delivery, DeliverySpec, DeliveryStatus, Kind, ListenerReport, ObjectId, ObjectReport, ObjectState,
    PackedObject, RoutesReport,
};

use crate::catalog::{Inputs, Observed};
use crate::plan::Plan;
use crate::stages::render::RenderedDelivery;

impl Observed {
    /// Supposes that every rollout runs to its end, so that a plan shows what the clusters get at last. A rollout that has
    /// failed or was undone still holds them.
    pub fn suppose_rolled_out(&mut self) {
        self.waits_supposed_over = true;
    }

    /// Supposes that every cluster of the last decision has the gateway. Files rarely include Deliveries, and without
    /// this a cluster that leaves would have nothing to drain.
    pub fn suppose_delivered(&mut self, inputs: &Inputs) {
        let last = self.last_decision(&inputs.fleet);
        self.supposed_clusters = last.clusters.into_iter().map(|cluster| cluster.name).chain(last.draining).collect();
    }

    /// Supposes that each of these clusters serves its part of the plan at its addresses, with routes on every listener and
    /// its AuthPolicies enforced, and that every certificate has been issued.
    pub fn suppose_serving(&mut self, plan: &Plan, addresses: &BTreeMap<String, Vec<String>>) {
        self.certificates_supposed |= !addresses.is_empty();
        let most_routes = self.most_routes();
        let supposed = plan.targets.all().filter_map(|target| {
            let (addresses, spec) = (addresses.get(&target.cluster.name)?, target.delivery(&plan.gateway)?);
            let status = serving(target.rendered.as_ref()?, &spec, addresses, &most_routes);
            let delivery = Delivery { status: Some(status), ..Delivery::new("", spec) };
            Some((target.cluster.mailbox.clone(), Arc::new(delivery)))
        });
        let supposed: Vec<_> = supposed.collect();
        self.deliveries.extend(supposed);
    }

    /// Supposes when the verdict on a cluster's addresses last changed, or how often it has in the last hour.
    pub fn suppose_verdicts(&mut self, cluster: &str, since: Option<Timestamp>, flaps: Option<u8>) {
        self.supposed_verdicts.insert(cluster.to_owned(), (since, flaps));
    }

    /// The most routes that any cluster reports for each listener. A replacement needs as many to be proven.
    fn most_routes(&self) -> HashMap<&str, i32> {
        let statuses = self.deliveries.values().filter_map(|delivery| delivery.status.as_ref());
        let mut most_routes = HashMap::new();
        for report in statuses.flat_map(|status| &status.listeners) {
            let most: &mut i32 = most_routes.entry(report.name.as_str()).or_default();
            *most = report.attached_routes.max(*most);
        }
        most_routes
    }
}

/// The report of a cluster that serves all of a Delivery.
fn serving(
    rendered: &RenderedDelivery,
    spec: &DeliverySpec,
    addresses: &[String],
    most_routes: &HashMap<&str, i32>,
) -> DeliveryStatus {
    let programmed = vec![Condition::new("Programmed", true, "Programmed", "")];
    let listeners = rendered.listeners().map(|listener| ListenerReport {
        name: listener.name.clone(),
        attached_routes: most_routes.get(listener.name.as_str()).map_or(1, |most| (*most).max(1)),
        conditions: programmed.clone(),
    });
    let auth_policies = spec.objects.iter().filter(|object| object.is(Kind::AuthPolicy));
    DeliveryStatus {
        listeners: listeners.collect(),
        addresses: addresses.iter().map(|text| pilotage_model::address::typed(text)).collect(),
        objects: auth_policies.filter_map(PackedObject::id).map(enforced).collect(),
        conditions: programmed,
        routes: Some(RoutesReport::default()),
        ..DeliveryStatus::default()
    }
}

fn enforced(policy: &ObjectId) -> ObjectReport {
    ObjectReport {
        kind: policy.kind.name().to_owned(),
        namespace: policy.key.namespace.clone(),
        name: policy.key.name.clone(),
        state: ObjectState::Applied,
        conditions: vec![Condition::new("Enforced", true, "Enforced", "")],
        ..ObjectReport::default()
    }
}
