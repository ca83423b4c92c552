//! What is wrong in a world, and which gateways that concerns.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::text::did_you_mean;
use pilotage_planner::{Admission, Problem, Severity};

use super::kinds::is_attached;
use super::{Finding, Preview, World};

impl World {
    /// Finds the problems that no plan would.
    pub(super) fn check(&mut self) {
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
            problems.extend(policy.item.check(&self.setup.cel));
            // Suggesting costs a pass over the gateways, so a flood of missing targets gets none.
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
        // Other tenants' objects are read only for what they do to these.
        problems.retain(|Problem { object, .. }| {
            catalog.settings().hub_namespace == object.key.namespace
                || object.kind == Kind::Secret
                || self.covers(object)
        });
        self.problems.extend(problems);
    }

    /// Whether a problem of this object could explain something about this gateway.
    pub(crate) fn bears_on(&self, object: &ObjectId, gateway: &Key, preview: Option<&Preview>) -> bool {
        let settings = self.catalog.settings();
        match object.kind {
            Kind::Gateway => object.key == *gateway,
            Kind::ManagedZone => [&gateway.namespace, &settings.hub_namespace].contains(&&object.key.namespace),
            Kind::Secret => {
                [&gateway.namespace, settings.shared_cluster_namespace()].contains(&object.key.namespace.as_str())
            }
            // What is wrong with a Plugin is in the hold of the policy that calls it.
            Kind::Plugin => false,
            // These can be attached from any namespace.
            Kind::ListenerSet | Kind::HTTPRoute => true,
            kind if is_attached(kind) => true,
            _ => match self.catalog.policies().get(object) {
                Some(_) if preview.is_some_and(|preview| preview.plan.effects.contains_key(object)) => true,
                Some(policy) => {
                    object.key.namespace == gateway.namespace && self.catalog.targets(&policy.item).is_empty()
                }
                None => false,
            },
        }
    }

    /// The problems of these plans, and of the objects that `is_relevant` picks, by file and line.
    pub(crate) fn findings(&self, previews: &[Preview], is_relevant: impl Fn(&ObjectId) -> bool) -> Vec<Finding> {
        let own = self.problems.iter().filter(|problem| is_relevant(&problem.object));
        let problems: BTreeSet<&Problem> =
            own.chain(previews.iter().flat_map(|preview| &preview.plan.problems)).collect();
        let objects = &self.scene.objects;
        let mut findings = objects.strays.clone();
        findings.extend(
            problems.into_iter().map(|problem| Finding::of_problem(problem, objects.document(&problem.object))),
        );
        findings.sort();
        findings.dedup();
        findings
    }
}
