//! What all the stages of one decision share.

use pilotage_crds::{GatewayPlacementSpec, Key, Kind, ObjectId, PackedObject, PolicyKind};

use crate::catalog::{Inputs, Observed};
use crate::class::Parameters;
use crate::evaluator::{Choice, Evaluator};
use crate::fleet::{Cluster, Fleet, FleetView};
use crate::gate::RolloutGate;
use crate::gateway::Grant;
use crate::hold::{Blocker, Hold};
use crate::hooks::HookRunner;
use crate::object_data::Lookup;
use crate::problem::ProblemExt;
use crate::stages::fallback::DeliveredFallback;
use crate::zone::Tenancy;

/// How much a plan explains. This does not change the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The plan lists a few rejections for each cause, as many as fit in a status.
    Brief,
    /// The plan lists every rejection, with plugins' own reasons, and every step of every transform.
    Explain,
}

pub(crate) struct Context<'a> {
    pub(crate) inputs: &'a Inputs,
    pub(crate) observed: &'a Observed,
    pub(crate) detail: Detail,
    pub(crate) hooks: HookRunner<'a>,
    /// Finds Secrets and ConfigMaps, by way of `fallback`.
    pub(crate) lookup: &'a Lookup<'a>,
    pub(crate) fallback: &'a DeliveredFallback<'a>,
    /// The class's parameters, or the hold on a Gateway or a class that is invalid.
    pub(crate) parameters: Result<Parameters, Blocker>,
    /// The last decision.
    pub(crate) last: GatewayPlacementSpec,
    pub(crate) gate: RolloutGate,
    /// The clusters of the last decision that are still registered, sorted by index.
    pub(crate) previous: Vec<Choice>,
    pub(crate) view: FleetView,
    /// Permits every Secret reference of the Gateway and its ListenerSets, as if the Gateway had made them all.
    pub(crate) all_grants: Vec<Grant>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        inputs: &'a Inputs,
        observed: &'a Observed,
        fallback: &'a DeliveredFallback<'a>,
        lookup: &'a Lookup<'a>,
        evaluator: &'a dyn Evaluator,
        detail: Detail,
    ) -> Self {
        let last = observed.last_decision(&inputs.fleet);
        let previous = previous_clusters(&last, &inputs.fleet);
        let grants_for_sets = inputs.named_by_sets().map(|secret| Grant::of_one(&inputs.gateway.id, &secret));
        let status = observed.placement.as_ref().and_then(|placement| placement.status.as_ref());
        let (reservations, gateway) = (inputs.reservations.clone(), inputs.gateway.key().clone());
        let view = FleetView::new(inputs.fleet.clone(), previous.iter().map(|choice| choice.cluster))
            .with(status.map_or(&[], |status| &status.clusters), move || reservations.neighbours(&gateway));
        Self {
            gate: RolloutGate::of(&last),
            hooks: HookRunner::new(evaluator, &inputs.gateway, &inputs.plugins, fallback.originals(), observed),
            parameters: class_parameters(inputs, lookup),
            view,
            all_grants: inputs.grants.iter().cloned().chain(grants_for_sets).collect(),
            inputs,
            observed,
            detail,
            lookup,
            fallback,
            last,
            previous,
        }
    }

    /// Whether the Gateway itself is invalid, so that nothing is known about its listeners.
    pub(crate) fn is_gateway_refused(&self) -> bool {
        self.inputs.gateway.refusal().is_some()
    }

    /// Every object in the gateway's stored Deliveries.
    pub(crate) fn delivered_objects(&self) -> impl Iterator<Item = &PackedObject> {
        self.observed.deliveries.values().flat_map(|delivery| &delivery.spec.objects)
    }

    /// The Secret with the Redis for a cluster's rate limits. The admin's goes only to shared clusters, and a tenant's
    /// only to its own.
    pub(crate) fn redis_of(&self, cluster: &Cluster) -> ObjectId {
        let Inputs { gateway, settings, .. } = self.inputs;
        let namespace = if cluster.shared { &settings.hub_namespace } else { &gateway.key().namespace };
        ObjectId::new(Kind::Secret, Key::new(namespace, &settings.redis_secret))
    }

    /// The hold on the placement and on the shared clusters' Deliveries, while the Namespace lacks its tenant label.
    pub(crate) fn lost_tenancy(&self) -> Option<Blocker> {
        let namespace = &self.inputs.gateway.key().namespace;
        self.inputs.has_lost_tenancy.then(|| Blocker::held(Hold::MISSING_LABEL, Tenancy::missing(namespace)))
    }

    /// The hold on a hook for which the Gateway may require a policy that does not exist yet. Running the hook without
    /// that policy could send an object that nobody has transformed.
    pub(crate) fn missing_policy(&self, hook: PolicyKind) -> Option<Blocker> {
        let (_, hold) = self.inputs.unmet.iter().find(|(kind, _)| kind.is_none_or(|kind| kind == hook))?;
        Some(Blocker::Held(Box::new(hold.clone())))
    }
}

fn class_parameters(inputs: &Inputs, lookup: &Lookup<'_>) -> Result<Parameters, Blocker> {
    if let Some(problem) = inputs.gateway.refusal() {
        return Err(Blocker::held(Hold::INVALID_GATEWAY, problem.clone()));
    }
    let parameters = match &inputs.class {
        Some(class) => class.parameters(lookup),
        None => {
            let message = "the GatewayClass does not exist; correct the name, or create it";
            Err(inputs.gateway.id.error("spec.gatewayClassName", message))
        }
    };
    parameters.map_err(|problem| Blocker::held(Hold::INVALID_PARAMETERS, problem))
}

fn previous_clusters(last: &GatewayPlacementSpec, fleet: &Fleet) -> Vec<Choice> {
    let choice = |name: &str, score, weight| Some(Choice { cluster: fleet.index_of(name)?, score, weight });
    let mut choices: Vec<Choice> =
        last.clusters.iter().filter_map(|cluster| choice(&cluster.name, cluster.score, cluster.weight)).collect();
    // A move whose destination has vanished is called off, so that the gateway does not lose its origin as well.
    if last.awaited.iter().any(|name| fleet.index_of(name).is_none()) {
        choices.extend(last.draining.iter().filter_map(|name| choice(name, 0.0, None)));
    }
    choices.sort_by_key(|choice| choice.cluster);
    choices.dedup_by_key(|choice| choice.cluster);
    choices
}
