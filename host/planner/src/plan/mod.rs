//! One gateway's plan: its clusters, what each gets, and what is held.

mod context;
mod dispatch;
mod keys;
mod lost;
mod target;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{ChosenCertificate, DecidedBy, GatewayPlacementSpec, GoodKey, Key, Kind, ObjectId, Rejection};

pub(crate) use self::context::{Context, call_plugin};
pub use self::target::Target;
use crate::attached::{self, Attachment};
use crate::catalog::{Asked, Inputs, Observed, Settings};
use crate::certificate::{self, Certificates, Issuance};
use crate::dns::Hosts;
use crate::evaluator::{Choice, Evaluator};
use crate::fleet::{Field, FleetView, Reads};
use crate::gateway::{Gateway, Grant, Listener, Part, Resolver, Validity};
use crate::hold::{Hold, Stop};
use crate::plan::dispatch::Dispatcher;
use crate::plan::keys::Keys;
use crate::plan::lost::Lost;
use crate::precedence::{Effect, Winners};
use crate::problem::{Blame, Problem};
use crate::render::{Cargo, Delivered, HubJobs, Renderer, Screen};
use crate::source::Lookup;
use crate::text::some_of;
use crate::{auth, placement};

/// The DNS share of a cluster whose policy gives it none.
pub(crate) const DEFAULT_WEIGHT: u8 = 100;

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
    /// The certificates to have issued, by the name of their Secret in the gateway's namespace.
    pub issuances: BTreeMap<String, Issuance>,
    /// When the plan has to be made again although nothing has changed, because a certificate starts or runs out.
    pub expiry: Option<Timestamp>,
    /// Clusters that keep the gateway until those in `awaited` serve it and DNS has let go of them.
    pub(crate) leaving: Vec<Target>,
    /// Those of them that a shared policy excludes, and that wait for no replacement.
    pub(crate) evicted: BTreeSet<u32>,
    pub(crate) awaited: BTreeSet<String>,
    /// The Gateway, then its sets.
    pub(crate) parts: Vec<Part>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) validity: Validity,
    /// Why the clusters are those of last time.
    placement_stop: Option<Stop>,
    pub(crate) nowhere: Option<String>,
    /// Whether there are shared clusters that it cannot use.
    pub(crate) lacks_shared_clusters: bool,
    pub(crate) settings: Arc<Settings>,
    pub(crate) reads: Reads,
    pub(crate) asked: Asked,
    /// The names of the last decision, which a shared cluster may have although its Delivery is missing.
    last_names: Vec<String>,
    /// The hosts of the last decision, for a Gateway whose own cannot be read.
    pub(crate) last_hosts: Vec<String>,
    pub(crate) certificates: Vec<ChosenCertificate>,
    pub(crate) keys: Vec<GoodKey>,
    /// How many clusters its policy asks for.
    pub(crate) count: Option<usize>,
    pub(crate) followed: Vec<String>,
    pub(crate) hosts: Hosts,
    /// The hosts as they would be under each DNSHealthCheck in shadow mode.
    pub(crate) shadows: BTreeMap<ObjectId, Hosts>,
}

/// Plans one gateway. This runs tenants' code, and may take seconds.
pub fn plan(
    inputs: &Inputs,
    observed: &Observed,
    lookup: &Lookup<'_>,
    evaluator: &dyn Evaluator,
    detail: Detail,
) -> Plan {
    let mut plan = plan_with(None, inputs, observed, lookup, evaluator, detail);
    plan.try_shadows(inputs, |policy| plan_with(Some(policy), inputs, observed, lookup, evaluator, Detail::Brief));
    plan
}

fn plan_with(
    on_trial: Option<&ObjectId>,
    inputs: &Inputs,
    observed: &Observed,
    lookup: &Lookup<'_>,
    evaluator: &dyn Evaluator,
    detail: Detail,
) -> Plan {
    let lost = Lost::new(lookup, observed);
    let lookup: &Lookup<'_> = &|id| lost.lookup(id);
    let context = Context::new(inputs, evaluator, detail, lookup);
    let (gateway, fleet) = (&inputs.gateway, &inputs.fleet);
    let is_refused = gateway.refusal().is_some();
    let parameters = context.admit();
    let mut winners = Winners::among(&inputs.policies, on_trial);

    let last = observed.last_decision(fleet);
    let standing = placement::standing(&last, fleet);
    let view = FleetView::new(fleet.clone(), standing.iter().map(|choice| choice.cluster));
    let blocked = parameters.as_ref().err().cloned().or_else(|| context.placement_block());
    let decision = placement::decide(&context, &mut winners, &view, &last, standing, blocked);
    let moves = Moves::between(&last, &decision.chosen, &view);

    let (merges, is_virtual) =
        parameters.as_ref().map_or((false, false), |it| (it.merges_sets, it.ingress_class.is_some()));
    let delivered = || observed.deliveries.values().flat_map(|delivery| &delivery.spec.objects);
    let attachments = attached::judge(inputs, is_virtual, |id| delivered().any(|object| object.is_copy_of(id)));
    let incumbents = || {
        // Clusters mostly have the same objects, and each is read once.
        let mut seen = HashSet::new();
        let distinct = delivered().filter(|object| seen.insert(object.json().as_ptr()));
        distinct.flat_map(Delivered::all_in).map(|(_, it)| it.name).collect()
    };
    let mut parts = Part::all(inputs, merges, incumbents);
    let select = || {
        let policy = winners.certificate.map(Arc::as_ref);
        certificate::select(
            &context,
            &parts,
            policy,
            &last.certificates,
            observed.now,
            context.block(Kind::CertificatePolicy),
        )
    };
    let certificates = if is_refused { Certificates::default() } else { select() };
    certificates.apply(&mut parts, &gateway.key().namespace);
    let delivered_keys: Vec<&GoodKey> =
        last.keys.iter().filter(|key| last.secrets.binary_search(&key.secret).is_ok()).collect();
    let keys = if is_refused { Keys::default() } else { Keys::check(&parts, &delivered_keys, &lost, observed.now) };
    let mut validity = if is_refused { Validity::default() } else { Validity::of(&parts, lookup, &certificates) };
    let last_checks = observed.records.values().filter_map(|record| record.spec.check.as_ref());
    let mut hosts = Hosts::of(&context, &validity.listeners, winners.health, last_checks);

    let of_sets = inputs.named_by_sets().map(|secret| Grant::of_one(&gateway.id, &secret));
    let reach: Vec<Grant> = inputs.grants.iter().cloned().chain(of_sets).collect();
    let cargo = parameters.as_ref().map(|it| (Cargo::new(&parts, &validity.listeners, &attachments, it, &reach), it));
    // A CA's copy has been through the transforms already, so nothing is made from it again.
    let blocked = context.block(Kind::TransformPolicy).or_else(|| lost.stop(&gateway.id, Kind::ConfigMap, |_| true));
    let blocked = blocked.or_else(|| lost.choice(gateway, &certificates)).or(keys.block);
    let jobs = HubJobs {
        certificates: validity.listeners.iter().any(|it| !it.is_from_set() && it.has_key_from_hub()),
        dns: hosts.ours().next().is_some(),
    };
    let renderer = match (&cargo, blocked.or_else(|| auth::refused(gateway, &attachments))) {
        (Ok((cargo, parameters)), None) => {
            Ok(Renderer::new(&context, cargo, &view, parameters, &winners.transforms, &hosts, jobs))
        }
        (Ok(_), Some(stop)) => Err(stop),
        (Err(stop), _) => Err(Stop::clone(stop)),
    };
    let screen = Screen::new(&context, &validity.listeners, &certificates.issuances);
    let unadmitted = &decision.unadmitted;
    let mut dispatcher = Dispatcher {
        context: &context,
        observed,
        view: &view,
        renderer,
        screen,
        reach: &reach,
        unadmitted,
        rendered: BTreeMap::new(),
    };
    let mut chosen: Vec<Target> = decision.chosen.iter().map(|choice| dispatcher.target(choice)).collect();
    let leaving = moves.leaving.iter().map(|cluster| Choice { cluster: *cluster, score: 0.0, weight: None });
    let mut leaving: Vec<Target> = leaving.map(|choice| dispatcher.target(&choice)).collect();
    dispatcher.keep_hosts(&mut chosen, &mut leaving, &validity.listeners, &hosts);
    let (demands, excesses) = dispatcher.ration(&mut chosen.iter_mut().chain(&mut leaving).collect::<Vec<_>>());
    let Dispatcher { renderer, screen, .. } = dispatcher;
    let (names, barred) = screen.finish();
    let held: Vec<&Target> = chosen.iter().chain(&leaving).filter(|target| target.stop.is_some()).collect();
    hosts.linger(&context, observed, &held);
    // Routing reads the clusters later, from the targets.
    for target in chosen.iter().chain(&leaving).filter(|_| hosts.routes_by_tenant_code()) {
        view.reads().row(target.index);
    }

    let mut problems: BTreeSet<Problem> = renderer.map(|renderer| renderer.warnings).unwrap_or_default();
    validity.bar(barred, &gateway.id, |listener| chosen.iter().any(|target| target.has_listener(listener)));
    let mut stops = gather_stops(decision.stop.as_ref(), &chosen);
    // The hub makes its own certificates again, and a set's is no concern of the Gateway's.
    let is_own = |key: &Key| !certificates.issuances.contains_key(&key.name) && inputs.names_itself(key);
    let missed = lost.stop(&gateway.id, Kind::Secret, is_own);
    for stop in certificates.stops.values().chain(&hosts.stop).chain(&keys.stops).chain(&missed) {
        if !stops.contains(stop) {
            stops.push(stop.clone());
        }
    }
    stops.iter().for_each(|stop| winners.note_stop(None, stop));
    if let Some(policy) = winners.certificate.filter(|_| !certificates.ran) {
        winners.note(&policy.id, Effect::Idle("no listener is in a zone and without a Secret of its own"));
    }
    let holds: Vec<Hold> = stops.into_iter().filter_map(Stop::into_hold).collect();

    let warnings = [
        &gateway.problems,
        &validity.problems,
        &decision.warnings,
        &certificates.warnings,
        &keys.warnings,
        &hosts.problems,
    ];
    let warnings = warnings.into_iter().chain(parameters.iter().map(|parameters| &parameters.warnings)).flatten();
    problems.extend(holds.iter().map(|hold| &hold.problem).chain(warnings).cloned());

    problems.extend(context.doubts.take().into_values().chain(winners.problems(&inputs.plugins)));
    problems.extend(parts[1..].iter().flat_map(|part| &part.object.problems).cloned());
    for Attachment { policy, refusal } in &attachments {
        problems.extend(refusal.iter().map(|fault| policy.id.error(&fault.field, &fault.message)));
    }

    // The copies that name the chosen certificates are not needed any more, and can be large.
    let originals = [gateway].into_iter().chain(inputs.sets.iter().map(|applicant| &applicant.set.object));
    parts.iter_mut().zip(originals).for_each(|(part, original)| part.object = original.clone());
    let reads = view.reads().clone();
    Plan {
        asked: Asked { names, demands, excesses },
        last_names: last.names,
        last_hosts: last.hosts,
        parts,
        attachments,
        gateway: gateway.clone(),
        added: moves.added,
        removed: moves.removed,
        awaited: moves.awaited,
        evicted: decision.evicted,
        shadows: BTreeMap::new(),
        decided_by: if decision.stop.is_some() { last.decided_by } else { decision.decided_by },
        placement_stop: decision.stop,
        nowhere: decision.nowhere,
        lacks_shared_clusters: inputs.lacks_tenant_label && !inputs.has_lost_tenancy,
        rejected: decision.rejected,
        rejected_counts: decision.rejected_counts,
        problems: problems.into_iter().collect(),
        logs: context.logs.take(),
        settings: inputs.settings.clone(),
        count: winners.placement.and_then(|policy| policy.count()),
        keys: if is_refused { last.keys } else { keys.good },
        followed: [winners.certificate, winners.health]
            .into_iter()
            .flatten()
            .map(Arc::as_ref)
            .chain(winners.guardrails)
            .map(|policy| policy.id.to_string())
            .collect(),
        effects: winners.effects,
        certificates: if is_refused {
            last.certificates
        } else {
            certificates.chosen.into_values().map(|(chosen, _)| chosen).collect()
        },
        issuances: certificates.issuances,
        expiry: certificates.expiry.into_iter().chain(keys.expiry).min(),
        chosen,
        holds,
        leaving,
        validity,
        hosts,
        reads,
    }
}

/// How a decision differs from the last.
struct Moves {
    added: Vec<String>,
    removed: Vec<String>,
    awaited: BTreeSet<String>,
    leaving: BTreeSet<u32>,
}

impl Moves {
    fn between(last: &GatewayPlacementSpec, chosen: &[Choice], view: &FleetView) -> Self {
        let fleet = view.fleet();
        let is_chosen = |index: &u32| chosen.binary_search_by_key(index, |choice| choice.cluster).is_ok();
        let still_chosen = |name: &&String| fleet.index_of(name).as_ref().is_some_and(is_chosen);
        let last_names = || last.clusters.iter().map(|cluster| &cluster.name);
        let added = chosen.iter().filter(|choice| !view.is_placed(choice.cluster));
        let added: Vec<String> = added.map(|choice| fleet.cluster(choice.cluster).name.clone()).collect();
        let had_it = last_names().chain(&last.draining).filter_map(|name| fleet.index_of(name));
        Self {
            removed: last_names().filter(|name| !still_chosen(name)).cloned().collect(),
            awaited: last.awaited.iter().filter(still_chosen).chain(&added).cloned().collect(),
            leaving: had_it.filter(|index| !is_chosen(index)).collect(),
            added,
        }
    }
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
    /// Whether this plan, made from `old`, has read nothing in which `new` differs.
    pub fn stands(&self, old: &Inputs, new: &Inputs) -> bool {
        *old == Inputs { fleet: old.fleet.clone(), ..new.clone() }
            && self.reads.agree(&old.fleet, &new.fleet)
            && new.commons.confirms(self)
    }

    /// What the hub makes of each listener: the Gateway's own, then those of its sets.
    pub fn listeners(&self) -> &[Listener] {
        &self.validity.listeners
    }

    /// The names that these of its clusters have, where they are shared.
    pub(crate) fn names_on<'a>(&self, targets: impl Iterator<Item = &'a Target>) -> Vec<String> {
        let (mut names, mut last) = (BTreeSet::new(), None);
        for target in targets.filter(|target| target.cluster.shared && !target.is_barred) {
            let own = target.parcel.as_ref().and_then(|parcel| parcel.names.as_ref()).unwrap_or(&self.last_names);
            if last.replace(own) != Some(own) {
                names.extend(own);
            }
        }
        names.into_iter().cloned().collect()
    }

    /// Its ListenerSets.
    pub fn sets(&self) -> impl Iterator<Item = &Key> {
        self.parts[1..].iter().map(|part| part.object.key())
    }

    pub(crate) fn own_listeners(&self) -> &[Listener] {
        self.listeners_in(&self.parts[0])
    }

    /// None while the Gateway is refused.
    pub(crate) fn listeners_in(&self, part: &Part) -> &[Listener] {
        self.listeners().get(part.offset..part.offset + part.refusals.len()).unwrap_or_default()
    }

    /// The Secrets that were, or are to be, issued for it. A held cluster may still have an older one.
    pub fn issued_secrets(&self) -> BTreeSet<Key> {
        let parcels = self.chosen.iter().chain(&self.leaving).filter_map(|target| target.parcel.as_ref());
        let delivered = parcels.flat_map(|parcel| &parcel.secrets).filter(|secret| secret.is_issued);
        let wanted = self.issuances.keys().map(|name| Key::new(&self.gateway.key().namespace, name));
        wanted.chain(delivered.map(|secret| secret.key.clone())).collect()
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
