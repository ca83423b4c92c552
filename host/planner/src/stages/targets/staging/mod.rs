//! Carries out the stored rollout: a cluster whose revision would change gets the new one only once the rollout admits
//! it, and returns to its last good one when the rollout says so.
//!
//! This module only records each cluster's baseline. `progress::rollout` judges the clusters, and stores the next step.

mod baseline;
mod impact;
mod kept;
mod previous;
mod rule;
mod sources;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use pilotage_crds::{DeliverySpec, Edit, ObjectId, PackedObject, names};
use pilotage_model::text::some_of;

use self::impact::Impacts;
use super::RenderingSelector;
use super::target::{Impact, Kept, Target, Update};
use crate::gate::{RolloutGate, can_revert, lists};
use crate::hold::{Blocker, Hold};
use crate::policy::RolloutRule;
use crate::precedence::{Effect, EffectivePolicies};
use crate::problem::{Problem, ProblemExt, field_path};
use crate::stages::context::Context;
use crate::stages::listeners::Listeners;
use crate::stages::render::RenderedDelivery;

/// What the plan knows of the gateway's rollout.
#[derive(Default)]
pub(crate) struct Staging {
    pub(crate) rule: RolloutRule,
    /// Whether the clusters are to return to the revision before the latest rollout.
    pub(crate) is_undo: bool,
    /// The version of each object that the revisions are made from.
    pub(crate) sources: BTreeMap<String, String>,
    pub(crate) sources_digest: String,
    /// The first fields that the new revision changes.
    pub(crate) edits: Vec<Edit>,
    /// The hosts of the revisions that clusters may yet return to.
    pub(super) hosts_on_trial: BTreeSet<String>,
    /// The hold for a rollout that has failed or was undone.
    pub(crate) blocker: Option<Blocker>,
    pub(crate) effects: Vec<(ObjectId, Effect)>,
    pub(crate) problems: Vec<Problem>,
}

/// `targets` come with their new renderings, and the first `chosen` of them are the chosen ones.
pub(super) fn apply(
    selector: &mut RenderingSelector<'_>,
    policies: &EffectivePolicies<'_>,
    listeners: &Listeners,
    targets: &mut [Target],
    chosen: usize,
) -> Staging {
    let context = selector.context;
    let gate = &context.gate;
    let changes: Vec<Change<'_>> = targets.iter().filter_map(|target| Change::of(context, target)).collect();
    let of_chosen = || {
        changes
            .iter()
            .filter(|change| targets[..chosen].binary_search_by_key(&change.index, |target| target.index).is_ok())
    };
    let is_superseded = of_chosen().any(|change| !lists(&gate.revisions, &change.new.revision));

    let mut staging = Staging::default();
    let has_routes =
        targets.iter().filter_map(new_rendering).any(|new| new.objects.last().is_some_and(PackedObject::is_route));
    (staging.sources, staging.sources_digest) = sources::versions(context, policies, has_routes);
    staging.edits = changes.first().map(|change| sources::edits(change.old, &change.new)).unwrap_or_default();
    let is_shared_due = changes.iter().any(|change| change.old.shared_transforms != change.new.shared_transforms);
    let has_brought_shared = targets.iter().any(|target| has_brought_shared(context, target));
    let follows_shared = is_shared_due || (has_brought_shared && gate.is_unfinished && !is_superseded);
    staging.choose_rule(context, policies, &targets[..chosen], follows_shared);
    staging.is_undo = staging.read_undo(context, targets, is_shared_due || has_brought_shared);
    let is_anyone_behind = of_chosen().next().is_some();
    let is_left_over = !changes.is_empty() || !gate.unproven.is_empty() || !gate.reverting.is_empty();
    let has_failed = !gate.failure.is_empty() && !is_superseded && is_left_over;
    staging.hold(context, policies, has_failed);

    let is_held = staging.blocker.is_some();
    let is_going_out = gate.is_unfinished && !gate.admitted.is_empty();
    let mut stager = Stager {
        twins: twins(&changes),
        impacts: Impacts::default(),
        is_undo: staging.is_undo,
        is_current: staging.is_undo == gate.undo && (staging.is_undo || !is_superseded),
        is_open_to_all: context.observed.waits_supposed_over && !is_held,
        is_in_doubt: is_held || is_going_out || (is_anyone_behind && (is_superseded || gate.is_unfinished)),
        kept: if is_held { Kept::Held } else { Kept::Waiting },
        hosts_on_trial: BTreeSet::new(),
        last_kept: None,
        not_undone: Vec::new(),
        selector,
        listeners,
    };
    context.fallback.tolerating_missing(|| targets.iter_mut().for_each(|target| stager.decide(target)));
    if let Some(Blocker::Held(hold)) = &mut staging.blocker
        && !stager.not_undone.is_empty()
    {
        let clusters = some_of(&stager.not_undone);
        hold.problem.message += &format!("; {clusters} cannot go back, since a key of the earlier revision is gone");
    }
    Staging { hosts_on_trial: stager.hosts_on_trial, ..staging }
}

/// A cluster whose new rendering has another revision than its Delivery.
struct Change<'a> {
    index: u32,
    is_shared: bool,
    old: &'a DeliverySpec,
    new: Arc<RenderedDelivery>,
}

impl<'a> Change<'a> {
    fn of(context: &Context<'a>, target: &Target) -> Option<Self> {
        let (old, new) = (context.observed.delivery(&target.cluster)?, new_rendering(target)?);
        differs(old, new).then(|| Self { index: target.index, is_shared: target.cluster.shared, old, new: new.clone() })
    }
}

fn new_rendering(target: &Target) -> Option<&Arc<RenderedDelivery>> {
    if target.blocker.is_some() { None } else { target.rendered.as_ref() }
}

/// The objects are compared too, because a Delivery may have been stored without a revision.
fn differs(old: &DeliverySpec, new: &RenderedDelivery) -> bool {
    old.revision != new.revision && (old.objects != new.objects || old.delegation != new.delegation)
}

/// Whether the latest rollout has given this cluster a change to a shared transform.
fn has_brought_shared(context: &Context<'_>, target: &Target) -> bool {
    context.observed.delivery(&target.cluster).is_some_and(|stored| {
        stored.previous.as_ref().is_some_and(|previous| {
            previous.replaced_by == context.gate.name && previous.shared_transforms != stored.shared_transforms
        })
    })
}

/// By a new revision and whether the cluster is shared: the Delivery that all the clusters which await it have, if they
/// agree. A cluster that has no last good revision of its own can use that.
type Twins<'a> = HashMap<(String, bool), Option<&'a DeliverySpec>>;

fn twins<'a>(changes: &[Change<'a>]) -> Twins<'a> {
    let mut twins = Twins::new();
    for change in changes {
        let twin = twins.entry((change.new.revision.clone(), change.is_shared)).or_insert(Some(change.old));
        twin.take_if(|twin| twin.revision != change.old.revision);
    }
    twins
}

impl Staging {
    /// Whether the Gateway's annotation takes back the latest rollout, and no edit has come since.
    fn read_undo(&mut self, context: &Context<'_>, targets: &[Target], brings_shared: bool) -> bool {
        let (gateway, gate) = (&context.inputs.gateway, &context.gate);
        if gate.name.is_empty() || gateway.annotation(names::UNDO) != Some(&gate.name) {
            return false;
        }
        let mut renderings = targets.iter().filter_map(new_rendering).peekable();
        if renderings.peek().is_none() {
            return gate.undo;
        }
        if gate.sources != self.sources_digest || !renderings.any(|new| lists(&gate.revisions, &new.revision)) {
            return false;
        }
        if brings_shared {
            let message = "is ignored, because the rollout brings a shared TransformPolicy; ask the admin to mend that";
            self.problems.push(gateway.id.warning(field_path("metadata.annotations", names::UNDO), message));
        }
        !brings_shared
    }

    fn hold(&mut self, context: &Context<'_>, policies: &EffectivePolicies<'_>, has_failed: bool) {
        let RolloutGate { name, failure, cause, edited, .. } = &context.gate;
        let gateway = &context.inputs.gateway.id;
        let blocker = if self.is_undo {
            let message = format!("the rollout {name} is undone; edit what it brought, or remove this annotation");
            Blocker::held(Hold::ROLLOUT_UNDONE, gateway.error(field_path("metadata.annotations", names::UNDO), message))
        } else if has_failed {
            let message = format!(
                "the rollout {name} failed on {failure}. Its cause: {cause}. Mend that, or run `pilotage rollout promote` \
                 to try again"
            );
            Blocker::held(Hold::ROLLOUT_FAILED, gateway.error("", message))
        } else {
            return;
        };
        for transform in policies.transforms.iter().filter(|transform| edited.contains(&transform.id.to_string())) {
            self.effects.push((transform.id.clone(), Effect::of_blocker(&blocker).1));
        }
        self.blocker = Some(blocker);
    }
}

/// Decides for one cluster after another.
struct Stager<'a, 'b> {
    selector: &'b mut RenderingSelector<'a>,
    listeners: &'b Listeners,
    twins: Twins<'a>,
    impacts: Impacts,
    is_undo: bool,
    /// Whether the stored rollout is about the revisions of this plan.
    is_current: bool,
    /// Whether this is a preview of where a rollout ends.
    is_open_to_all: bool,
    /// Whether the new revision may yet turn out to be wrong.
    is_in_doubt: bool,
    kept: Kept,
    hosts_on_trial: BTreeSet<String>,
    /// The last result of [`Self::keep`], which most clusters share.
    last_kept: Option<kept::Cached>,
    /// The clusters that an undo has to leave as they are.
    not_undone: Vec<String>,
}

impl<'a> Stager<'a, '_> {
    fn decide(&mut self, target: &mut Target) {
        let Context { gate, observed, .. } = self.selector.context;
        let new = new_rendering(target).cloned();
        let Some(stored) = observed.delivery(&target.cluster) else {
            if let Some(new) = new {
                self.place_newcomer(target, &new);
            }
            return;
        };
        let is_reverting = lists(&gate.reverting, &target.cluster.name) && !self.is_open_to_all;
        if is_reverting && let Some(good) = self.last_good(stored, new.as_deref(), target) {
            target.previous = None;
            return self.keep_behind(target, &good, new.as_ref());
        }
        match new {
            None => {}
            Some(new) if self.is_undo => self.undo(target, stored, &new),
            Some(new) if !differs(stored, &new) => self.prepare_to_revert(target),
            Some(new) if self.is_open_to_all || self.is_admitted(target) => self.replace(target, stored, &new),
            Some(new) => self.keep_behind(target, stored, Some(&new)),
        }
    }

    fn is_admitted(&self, target: &Target) -> bool {
        self.is_current && lists(&self.selector.context.gate.admitted, &target.cluster.name)
    }

    fn twin(&self, target: &Target, new: &RenderedDelivery) -> Option<&'a DeliverySpec> {
        *self.twins.get(&(new.revision.clone(), target.cluster.shared))?
    }

    /// The Delivery that a cluster returns to, or `None` if it has returned or cannot.
    fn last_good(
        &self,
        stored: &DeliverySpec,
        new: Option<&RenderedDelivery>,
        target: &Target,
    ) -> Option<DeliverySpec> {
        let gate = &self.selector.context.gate;
        if can_revert(stored, &gate.name, &gate.unproven) {
            return previous::restore(stored);
        }
        self.twin(target, new.filter(|new| !differs(stored, new))?).cloned()
    }

    /// A cluster without a Delivery must not become one more that has a wrong revision.
    fn place_newcomer(&mut self, target: &mut Target, new: &Arc<RenderedDelivery>) {
        if !self.is_in_doubt || self.is_open_to_all || (self.is_admitted(target) && !self.is_undo) {
            return;
        }
        let gate = &self.selector.context.gate;
        let is_trusted = self.is_current && self.kept == Kept::Waiting && gate.has_passed;
        match self.twin(target, new) {
            Some(twin) => self.keep_behind(target, twin, Some(new)),
            None if is_trusted => {}
            None => {
                let update = Update { revision: new.revision.clone(), impact: Impact::OnlyAdds };
                (target.rendered, target.kept) = (None, Some(self.kept));
                target.update = (!self.is_undo).then_some(update);
            }
        }
    }

    /// Gives a cluster its new rendering, and keeps what it needs in order to judge that and to return from it.
    fn replace(&mut self, target: &mut Target, stored: &DeliverySpec, new: &Arc<RenderedDelivery>) {
        let context = self.selector.context;
        target.update = Some(self.impacts.update(stored, &new.revision, &new.objects, new.delegation.as_ref()));
        if context.observed.waits_supposed_over {
            return;
        }
        // A revision that was never proven is not worth returning to, and what it serves is no measure.
        let is_unproven = lists(&context.gate.unproven, &target.cluster.name);
        let good = if is_unproven { previous::restore(stored) } else { None };
        if !is_unproven || target.baseline.is_none() {
            target.baseline = Some(Box::new(baseline::measure(context, &target.cluster, stored)));
        }
        let previous = previous::record(good.as_ref().unwrap_or(stored), new, &context.gate.name);
        previous::store_within(context.inputs.settings.max_delivery_bytes, target, previous, &new.objects);
        self.prepare_to_revert(target);
    }

    /// While a cluster may have to return to its earlier revision, that one's keys stay in the mailbox, and its hosts
    /// keep their records.
    fn prepare_to_revert(&mut self, target: &mut Target) {
        let context = self.selector.context;
        let (gate, name) = (&context.gate, &target.cluster.name);
        let is_replaced = target.previous.as_ref().is_some_and(|previous| previous.replaced_by == gate.name);
        let is_on_trial = gate.is_unfinished && (is_replaced || lists(&gate.unproven, name));
        if !is_on_trial || context.observed.waits_supposed_over {
            return;
        }
        for host in target.baseline.iter().flat_map(|baseline| &baseline.listeners).flat_map(|it| &it.hostname) {
            self.hosts_on_trial.insert(host.clone());
        }
        previous::keep_keys(context, target);
    }

    fn undo(&mut self, target: &mut Target, stored: &DeliverySpec, new: &Arc<RenderedDelivery>) {
        let context = self.selector.context;
        let has_it = !differs(stored, new) && can_revert(stored, &context.gate.name, &[]);
        let earlier = if has_it { previous::restore(stored) } else { None };
        match earlier {
            Some(earlier) if previous::has_keys(context, &target.cluster, &earlier, stored) => {
                let update =
                    self.impacts.update(stored, &earlier.revision, &earlier.objects, earlier.delegation.as_ref());
                target.update = Some(update);
                if self.is_admitted(target) || context.observed.waits_supposed_over {
                    target.previous = None;
                    self.keep(target, &earlier, Some(new));
                } else {
                    self.prepare_to_revert(target);
                }
            }
            Some(_) => self.not_undone.push(target.cluster.name.clone()),
            None if differs(stored, new) => self.keep(target, stored, Some(new)),
            None => {}
        }
    }

    /// Gives a cluster an earlier Delivery, and notes the update that it then lacks.
    fn keep_behind(&mut self, target: &mut Target, earlier: &DeliverySpec, new: Option<&Arc<RenderedDelivery>>) {
        if let Some(new) = new.filter(|new| !self.is_undo && differs(earlier, new)) {
            target.update = Some(self.impacts.update(earlier, &new.revision, &new.objects, new.delegation.as_ref()));
        }
        self.keep(target, earlier, new);
    }

    fn keep(&mut self, target: &mut Target, earlier: &DeliverySpec, new: Option<&Arc<RenderedDelivery>>) {
        let context = self.selector.context;
        let rendered = kept::render(context, self.listeners, &target.cluster, earlier, new, &mut self.last_kept);
        let filtered = self.selector.filter_if_shared(&target.cluster, rendered);
        (target.is_denied, target.rendered, target.kept) = (filtered.is_err(), filtered.ok(), Some(self.kept));
    }
}
