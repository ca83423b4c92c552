//! The stage that decides which rendering each cluster gets: its new one, or the last good one that it already has.
//!
//! A cluster keeps its last good Delivery when rendering fails, when the new one would lose a host, when it would
//! exceed a quota, and until a rollout reaches it. On a shared cluster, whichever it gets also passes through the
//! [`TenantFilter`].

mod isolation;
mod staging;
mod target;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};

use self::isolation::TenantFilter;
pub(crate) use self::staging::Staging;
pub use self::target::Target;
pub(crate) use self::target::{DEFAULT_WEIGHT, Impact, Kept};
use crate::catalog::{Inputs, ReservationRequests};
use crate::fleet::{Cluster, Field};
use crate::hold::{Blocker, Hold};
use crate::precedence::EffectivePolicies;
use crate::problem::{FieldError, Problem, ProblemExt};
use crate::stages::certificates::Certificates;
use crate::stages::context::Context;
use crate::stages::hosts::Hosts;
use crate::stages::listeners::Listeners;
use crate::stages::placement::Placement;
use crate::stages::render::{RenderedDelivery, Rendering, Renderings, SecretCopy};
use crate::usage::{ExceededQuota, QuotaRequest};

/// Keys up to this size still rotate on a cluster that is over its quota. A chain with an RSA key has about half of it.
const MAX_RENEWED_BYTES: usize = 16 << 10;

/// The result of the target stage.
pub struct Targets {
    /// The chosen clusters, sorted by name.
    pub chosen: Vec<Target>,
    /// The clusters that are no longer chosen, sorted by name. They may keep the gateway while they drain.
    pub(crate) leaving: Vec<Target>,
    pub(crate) staging: Staging,
    pub(crate) requests: ReservationRequests,
    /// The routes whose present version the shared clusters do not get.
    pub(crate) denied_routes: BTreeMap<ObjectId, FieldError>,
    pub(crate) warnings: Vec<Problem>,
    /// The names of the last decision. A shared cluster whose Delivery is missing may still serve them.
    last_names: Vec<String>,
}

impl Targets {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Target> {
        self.chosen.iter().chain(&self.leaving)
    }

    /// Whether an earlier revision has a listener for this host, and some cluster keeps that revision or may return to it.
    pub(crate) fn is_kept_for(&self, host: &str) -> bool {
        let has_it = |target: &Target| {
            (target.blocker.is_some() || target.kept.is_some()) && !target.listeners_of(Some(host)).is_empty()
        };
        self.staging.hosts_on_trial.contains(host) || self.all().any(has_it)
    }

    /// The names that the gateway claims on the shared clusters among `targets`.
    pub(crate) fn names_on<'a>(&self, targets: impl Iterator<Item = &'a Target>) -> Vec<String> {
        let (mut names, mut previous) = (BTreeSet::new(), None);
        for target in targets.filter(|target| target.cluster.shared && !target.is_denied) {
            let own = target.rendered.as_ref().and_then(|rendered| rendered.names.as_ref()).unwrap_or(&self.last_names);
            // Most clusters have the same list, which is then added only once.
            if previous.replace(own) != Some(own) {
                names.extend(own);
            }
        }
        names.into_iter().cloned().collect()
    }
}

/// Gives each cluster its rendering, and records in `listeners` those that the shared clusters do not get.
pub(crate) fn select(
    context: &Context<'_>,
    policies: &EffectivePolicies<'_>,
    placement: &Placement,
    renderings: Renderings,
    listeners: &mut Listeners,
    certificates: &Certificates,
    hosts: &Hosts,
) -> Targets {
    let lost_host = check_hosts_kept(&renderings.clusters[..placement.chosen.len()], listeners, hosts).err();
    let mut selector = RenderingSelector { context, filter: TenantFilter::new(context, listeners, certificates) };
    let mut chosen: Vec<Target> =
        renderings.clusters.into_iter().map(|rendering| selector.target(rendering, placement)).collect();
    if let Some(blocker) = lost_host {
        for target in &mut chosen {
            selector.keep_last_good(target, blocker.clone(), |_| false);
        }
    }
    let (quota_requests, exceeded) = selector.apply_quotas(&mut chosen);
    // The quotas have to judge the new renderings. Otherwise a rollout would admit a cluster that cannot get its own.
    let staging = staging::apply(&mut selector, policies, listeners, &mut chosen, placement.chosen.len());
    record_routing_reads(context, &chosen);

    let leaving = chosen.split_off(placement.chosen.len());
    let filtered = selector.filter.finish();
    listeners.record_denials(filtered.listeners, |listener| chosen.iter().any(|target| target.has_listener(listener)));
    Targets {
        chosen,
        leaving,
        staging,
        requests: ReservationRequests { names: filtered.answers, quota_requests, exceeded },
        denied_routes: filtered.routes,
        warnings: renderings.warnings,
        last_names: context.last.names.clone(),
    }
}

/// Routing reads the targets' clusters after the plan is made, so the plan has to depend on those fields now.
fn record_routing_reads(context: &Context<'_>, targets: &[Target]) {
    if targets.is_empty() {
        return;
    }
    let mut reads = context.view.reads();
    reads.field(Field::Label(names::GEO));
    reads.field(Field::Annotation(names::ADDRESSES));
}

/// Fails if the transforms leave one of the Gateway's hosts on no chosen cluster. They may give a listener a different
/// hostname in each cluster, unless its own hostname lies in a zone.
fn check_hosts_kept(chosen: &[Rendering], listeners: &Listeners, hosts: &Hosts) -> Result<(), Blocker> {
    let renderings: Option<Vec<_>> = chosen.iter().map(|rendering| rendering.result.as_ref().ok()).collect();
    let renderings = renderings.unwrap_or_default();
    let last_transform = renderings.first().and_then(|rendered| Key::parse(rendered.transformed_by.last()?));
    let Some(last_transform) = last_transform else { return Ok(()) };

    for listener in listeners.of_gateway().iter().filter(|listener| listener.is_accepted()) {
        let Some(host) = &listener.hostname else { continue };
        let is_kept = renderings.iter().any(|rendered| {
            let is_renamed = || rendered.listeners().any(|delivered| delivered.name == listener.name);
            !rendered.listeners_of(Some(host)).is_empty() || (!hosts.by_name.contains_key(host) && is_renamed())
        });
        if !is_kept {
            let message = format!(
                "after the transforms no cluster has a listener for {host}; a merge patch replaces a list whole, so \
                 use a JSON Patch, or take the listener out of the Gateway"
            );
            let policy = ObjectId::new(Kind::TransformPolicy, last_transform);
            return Err(Blocker::held(Hold::INVALID_RESULT, policy.error("spec", message)));
        }
    }
    Ok(())
}

struct RenderingSelector<'a> {
    context: &'a Context<'a>,
    filter: TenantFilter<'a>,
}

impl RenderingSelector<'_> {
    fn target(&mut self, rendering: Rendering, placement: &Placement) -> Target {
        let Rendering { choice, result, steps } = rendering;
        let Context { view, observed, .. } = self.context;
        let stored = observed.delivery(view.fleet().cluster(choice.cluster));
        let mut target = Target {
            cluster: view.fleet().cluster(choice.cluster).clone(),
            index: choice.cluster,
            was_placed: view.is_placed(choice.cluster),
            // Adding zero turns -0.0 into 0.0, which would otherwise be stored as a different score.
            score: choice.score + 0.0,
            weight: choice.weight.unwrap_or(DEFAULT_WEIGHT),
            rendered: None,
            is_denied: false,
            blocker: None,
            steps,
            update: None,
            kept: None,
            previous: stored.and_then(|stored| stored.previous.clone()),
            baseline: stored.and_then(|stored| stored.baseline.clone()),
        };
        // Tenants can edit decision labels, so only an existing Delivery proves an earlier placement.
        let is_unadmitted = placement.unadmitted.contains(&choice.cluster) && !observed.has_gateway(&target.cluster);
        match result.map(|rendered| self.filter_if_shared(&target.cluster, rendered)) {
            Ok(_) if is_unadmitted => {}
            Ok(Ok(rendered)) => target.rendered = Some(rendered),
            Ok(Err(_)) if !observed.deliveries.contains_key(&target.cluster.mailbox) => target.is_denied = true,
            Ok(Err(blocker)) | Err(blocker) => self.keep_last_good(&mut target, blocker, |_| false),
        }
        target
    }

    /// Holds the targets whose renderings would take the tenant over a quota. Returns the requests, and the quota that
    /// each refused mailbox would exceed.
    fn apply_quotas(&mut self, targets: &mut [Target]) -> (Vec<QuotaRequest>, BTreeMap<String, ExceededQuota>) {
        let Inputs { gateway, settings, reservations, .. } = self.context.inputs;
        let request = |target: &Target| {
            Some(QuotaRequest { cluster: target.cluster.clone(), bytes: target.rendered.as_ref()?.quota_bytes() })
        };
        let mut requests: Vec<QuotaRequest> = targets.iter().filter_map(request).collect();
        // The clusters that have the gateway go first, so that a new cluster cannot take their share.
        requests.sort_by_key(|request| !self.context.observed.deliveries.contains_key(&request.cluster.mailbox));
        let exceeded = reservations.check_quota(settings, gateway.key(), &requests);
        for target in targets {
            if let Some(quota) = exceeded.get(&target.cluster.mailbox) {
                let blocker = Blocker::held(Hold::LIMIT_EXCEEDED, gateway.id.error("spec", quota.describe(settings)));
                self.keep_last_good(target, blocker, |secret| secret.source.bytes() > MAX_RENEWED_BYTES);
            }
        }
        (requests, exceeded)
    }

    /// Leaves a cluster with its last good Delivery. Its keys still rotate, except those that `is_withheld` picks.
    fn keep_last_good(&mut self, target: &mut Target, blocker: Blocker, is_withheld: impl Fn(&SecretCopy) -> bool) {
        let kept = RenderedDelivery::last_good(self.context, &target.cluster).map(|mut last| {
            last.withhold_secrets(is_withheld);
            self.filter_if_shared(&target.cluster, Arc::new(last))
        });
        target.is_denied = matches!(kept, Some(Err(_)));
        target.rendered = kept.and_then(Result::ok);
        target.blocker = Some(blocker);
    }

    fn filter_if_shared(
        &mut self,
        cluster: &Cluster,
        rendered: Arc<RenderedDelivery>,
    ) -> Result<Arc<RenderedDelivery>, Blocker> {
        if !cluster.shared {
            return Ok(rendered);
        }
        let stored = self.context.observed.deliveries.get(&cluster.mailbox);
        self.filter.apply(rendered, stored.map(|delivery| &delivery.spec))
    }
}
