//! Finds the problems of a simulation's objects, and decides which gateways they concern.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::did_you_mean;
use pilotage_planner::{Admission, Problem, Severity};

use super::Simulation;
use crate::finding::Finding;
use crate::kinds::Role;
use crate::preview::Preview;

impl Simulation {
    /// Records the problems that planning a gateway would not report, such as a policy whose target is missing.
    pub(super) fn check_objects(&mut self) {
        let catalog = &self.catalog;
        let warning = |id: ObjectId, field: &str, message: String| Problem::new(Severity::Warning, id, field, message);
        let mut problems: Vec<Problem> =
            catalog.registrations().values().flat_map(|registration| registration.problems.clone()).collect();
        problems.extend(catalog.registrations().keys().filter_map(|cluster| catalog.unseen_refusal(cluster)));
        problems.extend(catalog.over_quota().values().cloned());
        problems.extend(
            catalog.zones().keys().filter_map(|zone| catalog.zone_refusal(zone).or(catalog.zone_hold(zone))).cloned(),
        );
        for (id, policy) in catalog.policies() {
            problems.extend(policy.item.check(&self.simulator.cel));
            // Each suggestion takes a pass over the gateways, so only the first thousand are considered.
            let siblings = || catalog.gateways().keys().take(1000).filter(|key| key.namespace == id.key.namespace);
            for missing in catalog.missing_targets(&policy.item) {
                let hint = did_you_mean(&missing.name, siblings().map(|key| key.name.as_str()));
                let message = format!("there is no Gateway {missing} in the input{hint}");
                problems.push(warning(id.clone(), "spec.targetRefs", message));
            }
        }
        for key in self.gateways() {
            let Some(why) = catalog.why_not_ours(key) else { continue };
            let field = if catalog.gateways()[key].meta.deleting {
                "metadata.deletionTimestamp"
            } else {
                "spec.gatewayClassName"
            };
            problems.push(warning(ObjectId::new(Kind::Gateway, key.clone()), field, format!("skipped: {why}")));
        }
        for (key, _) in
            catalog.listener_sets().iter().filter(|(_, set)| catalog.admission(&set.item) == Admission::Orphaned)
        {
            let message = "skipped: its parent is not among the hub's Gateways in the input".to_owned();
            problems.push(warning(ObjectId::new(Kind::ListenerSet, key.clone()), "spec.parentRef", message));
        }
        for (id, _) in catalog.attached().iter().filter(|(_, policy)| catalog.reach_of(&policy.item).ours.is_empty()) {
            problems.push(warning(
                id.clone(),
                "spec",
                "skipped: it reaches none of the hub's Gateways in the input".into(),
            ));
        }
        // Other tenants' objects were read only for their effect on the requested gateways, so drop their problems.
        problems.retain(|Problem { object, .. }| {
            catalog.settings().hub_namespace == object.key.namespace
                || object.kind == Kind::Secret
                || self.covers(object)
        });
        self.problems.extend(problems);
    }

    /// Whether a problem of `object` could explain something about the plan of `gateway`.
    pub fn is_relevant_to(&self, object: &ObjectId, gateway: &Key, preview: Option<&Preview>) -> bool {
        let settings = self.catalog.settings();
        match Role::of(object.kind) {
            Role::Gateway => object.key == *gateway,
            Role::Zone => [&gateway.namespace, &settings.hub_namespace].contains(&&object.key.namespace),
            Role::Secret | Role::ClusterProfile => {
                [&gateway.namespace, settings.shared_cluster_namespace()].contains(&object.key.namespace.as_str())
            }
            // A policy that calls a broken Plugin holds the gateway, and that hold repeats the Plugin's problem.
            Role::Plugin => false,
            // These objects can attach to a gateway from any namespace.
            Role::ListenerSet | Role::Route | Role::AttachedPolicy => true,
            Role::Policy => {
                let Some(policy) = self.catalog.policies().get(object) else { return false };
                let is_applied = preview.is_some_and(|preview| preview.plan.diagnostics.effects.contains_key(object));
                // A policy that targets no gateway at all may have been meant for this one.
                is_applied
                    || (object.key.namespace == gateway.namespace && self.catalog.targets(&policy.item).is_empty())
            }
            Role::GatewayClass
            | Role::Namespace
            | Role::ConfigMap
            | Role::ReferenceGrant
            | Role::Placement
            | Role::DnsRecord
            | Role::MailboxObject
            | Role::Unused => false,
        }
    }

    /// Returns the problems of these plans and of the objects that `is_relevant` accepts, with their files and lines.
    /// Errors come first.
    pub fn findings(&self, previews: &[Preview], is_relevant: impl Fn(&ObjectId) -> bool) -> Vec<Finding> {
        self.findings_with(previews.iter().flat_map(|preview| &preview.plan.diagnostics.problems), is_relevant)
    }

    /// Like [`Self::findings`], for a caller that has kept only the problems of the plans.
    pub fn findings_with<'a>(
        &'a self,
        of_plans: impl IntoIterator<Item = &'a Problem>,
        is_relevant: impl Fn(&ObjectId) -> bool,
    ) -> Vec<Finding> {
        let own = self.problems.iter().filter(|problem| is_relevant(&problem.object));
        let problems: BTreeSet<&Problem> = own.chain(of_plans).collect();
        let objects = &self.input.objects;
        let mut findings = objects.findings.clone();
        findings.extend(
            problems.into_iter().map(|problem| Finding::from_problem(problem, objects.document(&problem.object))),
        );
        findings.sort();
        findings.dedup();
        findings
    }
}
