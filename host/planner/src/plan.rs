//! One gateway's plan: its clusters, what each gets, and what is held.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::{DecidedBy, DeliveryGateway, DeliverySpec, Kind, ObjectId, Rejection};

use crate::catalog::{Inputs, Observed};
use crate::class::Parameters;
use crate::evaluator::{Choice, Evaluator};
use crate::fleet::{Cluster, FleetView};
use crate::gateway::{Gateway, Listener, Resolver, Validity};
use crate::hold::{Hold, Stop};
use crate::placement;
use crate::policy::Policy;
use crate::problem::{Blame, Problem};
use crate::render::{Parcel, Renderer, Step, last_good};
use crate::source::Lookup;
use crate::text::some_of;

/// The DNS share of a cluster whose policy gives it none.
pub(crate) const DEFAULT_WEIGHT: u8 = 100;

/// How many log lines of plugins one plan keeps.
const MAX_LOG_LINES: usize = 200;

/// How much a plan tells. It does not change the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A few rejections of each kind, as a status has room for.
    Brief,
    /// Every rejection, with plugins' own reasons, and every step of every transform.
    Explain,
}

/// What should become of one gateway.
#[non_exhaustive]
pub struct Plan {
    /// The gateway.
    pub gateway: Arc<Gateway>,
    /// The chosen clusters, by name.
    pub chosen: Vec<Target>,
    /// The chosen clusters that were not chosen last time.
    pub added: Vec<String>,
    /// The clusters of last time that are not chosen now.
    pub removed: Vec<String>,
    /// Why the others were left out.
    pub rejected: Vec<Rejection>,
    /// How many were left out for each reason.
    pub rejected_counts: BTreeMap<String, u32>,
    /// The policy that made the decision in force.
    pub decided_by: Option<DecidedBy>,
    /// The failures that keep a last good result in place; the placement's comes first.
    pub holds: Vec<Hold>,
    /// Everything to tell the user, the holds included.
    pub problems: Vec<Problem>,
    /// What each policy that targets the gateway did, with the generation that did it.
    pub effects: BTreeMap<ObjectId, (i64, Effect)>,
    /// What plugins logged, by policy.
    pub logs: Vec<(ObjectId, String)>,
    /// Clusters that keep the gateway for as long as any of `awaited` does not serve it.
    pub(crate) leaving: Vec<Target>,
    pub(crate) awaited: BTreeSet<String>,
    pub(crate) validity: Validity,
    /// Why the clusters are those of last time.
    placement_stop: Option<Stop>,
    pub(crate) nowhere: Option<String>,
    pub(crate) offline: bool,
}

/// A cluster that has, or is to get, the gateway.
#[non_exhaustive]
pub struct Target {
    /// The cluster.
    pub cluster: Arc<Cluster>,
    /// Its score.
    pub score: f64,
    /// Its share of DNS answers.
    pub weight: u8,
    /// What it gets. `None` when a transform fails and there is no last good Delivery.
    pub parcel: Option<Arc<Parcel>>,
    /// The transform hook, step by step, under [`Detail::Explain`].
    pub steps: Vec<Step>,
    /// Why the parcel is the last good one rather than a new one.
    pub(crate) stop: Option<Stop>,
}

/// What a policy did to a gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Its result is in use.
    Enforced,
    /// This other policy of its kind wins.
    Conflicted(ObjectId),
    /// A failure keeps the last good result.
    Held(Hold),
    /// Its plugin is still loading.
    Waiting,
    /// It is in shadow mode.
    Shadow,
}

/// What every part of one decision shares.
pub(crate) struct Context<'a> {
    pub(crate) inputs: &'a Inputs,
    pub(crate) evaluator: &'a dyn Evaluator,
    pub(crate) detail: Detail,
    lookup: &'a Lookup<'a>,
    logs: RefCell<Vec<(ObjectId, String)>>,
}

impl Context<'_> {
    pub(crate) fn resolver(&self) -> Resolver<'_> {
        Resolver { namespace: &self.inputs.gateway.key().namespace, grants: &self.inputs.grants, lookup: self.lookup }
    }

    pub(crate) fn log(&self, policy: &ObjectId, lines: Vec<String>) {
        let mut logs = self.logs.borrow_mut();
        let room = MAX_LOG_LINES.saturating_sub(logs.len());
        logs.extend(lines.into_iter().take(room).map(|line| (policy.clone(), line)));
    }

    /// The class's parameters, unless the gateway or its class is in no state to be delivered.
    fn admit(&self) -> Result<Parameters, Stop> {
        let Inputs { gateway, class, settings, .. } = self.inputs;
        if let Some(problem) = gateway.refusal() {
            return Err(Stop::held(Hold::INVALID_GATEWAY, problem.clone()));
        }
        let parameters = match class {
            Some(class) => class.parameters(self.lookup),
            None if settings.offline => Ok(Parameters::default()),
            None => {
                Err(gateway.id.error("spec.gatewayClassName", "the GatewayClass no longer exists; create it again"))
            }
        };
        parameters.map_err(|problem| Stop::held(Hold::INVALID_PARAMETERS, problem))
    }

    /// A missing policy of any kind holds the placement.
    fn placement_block(&self) -> Option<Stop> {
        let Inputs { gateway, fleet, settings, unmet, .. } = self.inputs;
        let (size, limit) = (fleet.clusters().len(), settings.max_clusters);
        if size > limit {
            let message = format!("its namespace has {size} clusters, and can have at most {limit} (--max-clusters)");
            return Some(Stop::held(Hold::LIMIT_EXCEEDED, gateway.id.error("", message)));
        }
        unmet.first().map(|(_, hold)| Stop::Held(Box::new(hold.clone())))
    }

    /// What may be a missing transform also holds what each cluster has, so that no raw object is sent.
    fn transform_block(&self) -> Option<Stop> {
        let unmet = self.inputs.unmet.iter().find(|(kind, _)| *kind != Some(Kind::PlacementPolicy));
        unmet.map(|(_, hold)| Stop::Held(Box::new(hold.clone())))
    }
}

/// Plans one gateway. This runs tenants' code, and may take seconds.
pub fn plan(
    inputs: &Inputs,
    observed: &Observed,
    lookup: &Lookup<'_>,
    evaluator: &dyn Evaluator,
    detail: Detail,
) -> Plan {
    let context = Context { inputs, evaluator, detail, lookup, logs: RefCell::default() };
    let (gateway, fleet) = (&inputs.gateway, &inputs.fleet);
    let parameters = context.admit();
    let (winner, transforms, mut effects) = arbitrate(&inputs.policies);

    let last = observed.last_decision(fleet);
    let standing = placement::standing(&last, fleet);
    let view = FleetView::new(fleet.clone(), standing.iter().map(|choice| choice.cluster));
    let blocked = parameters.as_ref().err().cloned().or_else(|| context.placement_block());
    let decision = placement::decide(&context, winner, &view, standing, blocked);

    let is_chosen = |index: &u32| decision.chosen.binary_search_by_key(index, |choice| choice.cluster).is_ok();
    let still_chosen = |name: &&String| fleet.index_of(name).as_ref().is_some_and(is_chosen);
    let last_names = || last.clusters.iter().map(|cluster| &cluster.name);
    let added = decision.chosen.iter().filter(|choice| !view.is_placed(choice.cluster));
    let added: Vec<String> = added.map(|choice| fleet.cluster(choice.cluster).name.clone()).collect();
    let awaited: BTreeSet<String> = last.awaited.iter().filter(still_chosen).chain(&added).cloned().collect();
    let had_it = last_names().chain(&last.draining).filter_map(|name| fleet.index_of(name));
    let leaving: BTreeSet<u32> = had_it.filter(|index| !is_chosen(index) && !awaited.is_empty()).collect();

    let mut renderer = match (&parameters, context.transform_block()) {
        (Ok(parameters), None) => Ok(Renderer::new(&context, &view, parameters, &transforms)),
        (Ok(_), Some(stop)) => Err(stop),
        (Err(stop), _) => Err(stop.clone()),
    };
    let mut target = |choice: &Choice| {
        let cluster = fleet.cluster(choice.cluster).clone();
        let mut steps = Vec::new();
        let rendered =
            renderer.as_mut().map_err(|stop| stop.clone()).and_then(|it| it.render(choice.cluster, &mut steps));
        let kept = || Some(Arc::new(last_good(&observed.deliveries.get(&cluster.mailbox)?.spec, context.resolver())));
        let (parcel, stop) = rendered.map_or_else(|stop| (kept(), Some(stop)), |parcel| (Some(parcel), None));
        Target {
            cluster,
            score: choice.score + 0.0,
            weight: choice.weight.unwrap_or(DEFAULT_WEIGHT),
            parcel,
            steps,
            stop,
        }
    };
    let chosen: Vec<Target> = decision.chosen.iter().map(&mut target).collect();
    let leaving = leaving.into_iter().map(|cluster| target(&Choice { cluster, score: 0.0, weight: None })).collect();

    let stops = gather_stops(decision.stop.as_ref(), &chosen);
    for (stop, is_placement) in stops.iter().zip([decision.stop.is_some()].into_iter().chain(std::iter::repeat(false)))
    {
        let (policy, effect) = match stop {
            Stop::Held(hold) => (&hold.problem.object, Effect::Held(Hold::clone(hold))),
            Stop::Waiting(policy) => (policy, Effect::Waiting),
        };
        let policy = winner.filter(|_| is_placement).map_or(policy, |winner| &winner.id);
        if let Some((_, slot @ Effect::Enforced)) = effects.get_mut(policy) {
            *slot = effect;
        }
    }
    let holds: Vec<Hold> = stops.into_iter().filter_map(Stop::into_hold).collect();

    let validity =
        if gateway.refusal().is_none() { Validity::of(gateway, context.resolver()) } else { Validity::default() };
    let mut problems: BTreeSet<Problem> = renderer.map(|renderer| renderer.warnings).unwrap_or_default();
    problems.extend(holds.iter().map(|hold| &hold.problem).chain(&gateway.problems).chain(&validity.problems).cloned());
    problems
        .extend(decision.warnings.iter().chain(parameters.iter().flat_map(|parameters| &parameters.warnings)).cloned());

    Plan {
        gateway: gateway.clone(),
        removed: last_names().filter(|name| !still_chosen(name)).cloned().collect(),
        decided_by: if decision.stop.is_some() { last.decided_by.clone() } else { decision.decided_by },
        placement_stop: decision.stop,
        nowhere: decision.nowhere,
        rejected: decision.rejected,
        rejected_counts: decision.rejected_counts,
        problems: problems.into_iter().collect(),
        logs: context.logs.take(),
        offline: inputs.settings.offline,
        chosen,
        added,
        holds,
        effects,
        leaving,
        awaited,
        validity,
    }
}

type Effects = BTreeMap<ObjectId, (i64, Effect)>;

/// The placement policy that wins, the transforms, and what that means for each policy.
fn arbitrate(policies: &[Arc<Policy>]) -> (Option<&Policy>, Vec<&Policy>, Effects) {
    let enforced =
        |kind| policies.iter().map(Arc::as_ref).filter(move |policy| policy.id.kind == kind && !policy.shadow);
    let rivals = || enforced(Kind::PlacementPolicy).filter(|policy| !policy.shared);
    let winner = rivals().min_by_key(|policy| policy.precedence());
    let effect = |policy: &Policy| match winner {
        _ if policy.shadow => Effect::Shadow,
        Some(winner) if policy.id.kind == winner.id.kind && policy.id != winner.id => {
            Effect::Conflicted(winner.id.clone())
        }
        _ => Effect::Enforced,
    };
    let effects = policies.iter().map(|policy| (policy.id.clone(), (policy.generation, effect(policy)))).collect();
    (winner, enforced(Kind::TransformPolicy).collect(), effects)
}

/// The placement's stop, then one for each distinct failure of a transform, naming its clusters.
fn gather_stops(placement: Option<&Stop>, chosen: &[Target]) -> Vec<Stop> {
    const MAX_DISTINCT: usize = 100;
    let mut groups: Vec<(&Stop, Vec<&str>)> = Vec::new();
    for target in chosen {
        let Some(stop) = target.stop.as_ref().filter(|stop| Some(*stop) != placement) else { continue };
        match groups.iter().position(|(known, _)| *known == stop) {
            Some(index) => groups[index].1.push(&target.cluster.name),
            None if groups.len() < MAX_DISTINCT => groups.push((stop, vec![&target.cluster.name])),
            None => {}
        }
    }
    let named = groups.into_iter().map(|(stop, clusters)| {
        let mut stop = stop.clone();
        // A policy that is invalid is so on every cluster, and its message may end in a caret.
        if let Stop::Held(hold) = &mut stop
            && hold.reason != Hold::INVALID_POLICY
        {
            hold.problem.message += &format!(" (on {})", some_of(clusters));
        }
        stop
    });
    placement.cloned().into_iter().chain(named).collect()
}

impl Plan {
    /// What the hub makes of each listener.
    pub fn listeners(&self) -> &[Listener] {
        &self.validity.listeners
    }

    /// Whether a failure keeps the gateway on the clusters of last time.
    pub fn is_placement_held(&self) -> bool {
        matches!(self.placement_stop, Some(Stop::Held(_)))
    }

    pub(crate) fn placement_waits(&self) -> bool {
        matches!(self.placement_stop, Some(Stop::Waiting(_)))
    }

    /// Whether any result waits for a plugin to load.
    pub(crate) fn is_waiting(&self) -> bool {
        self.effects.values().any(|(_, effect)| *effect == Effect::Waiting)
    }
}

impl Target {
    /// The spec of its Delivery.
    pub fn delivery(&self, gateway: &Gateway) -> Option<DeliverySpec> {
        let (parcel, key) = (self.parcel.as_ref()?, gateway.key());
        Some(DeliverySpec {
            gateway: DeliveryGateway {
                namespace: key.namespace.clone(),
                name: key.name.clone(),
                generation: parcel.generation,
            },
            cluster: self.cluster.name.clone(),
            objects: parcel.objects.clone(),
            transformed_by: parcel.transformed_by.clone(),
        })
    }

    /// Whether this Delivery already says what [`Self::delivery`] would.
    pub fn is_delivered_by(&self, delivery: &DeliverySpec) -> bool {
        self.parcel.as_ref().is_some_and(|parcel| {
            (parcel.generation, &self.cluster.name, &parcel.transformed_by, &parcel.objects)
                == (delivery.gateway.generation, &delivery.cluster, &delivery.transformed_by, &delivery.objects)
        })
    }

    /// Whether a failure keeps it at its last good Delivery, or without one.
    pub fn is_held(&self) -> bool {
        matches!(self.stop, Some(Stop::Held(_)))
    }
}
