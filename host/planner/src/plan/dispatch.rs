//! Gives each cluster of a plan its parcel: a new one, or else its last good one; and on a shared cluster,
//! only what of that is the tenant's to serve.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};

use super::keys::is_spoiled;
use super::{Context, DEFAULT_WEIGHT, Target};
use crate::dns::Hosts;
use crate::fleet::Cluster;
use crate::gateway::Listener;
use crate::plan::{Choice, Field, FleetView, Grant, Resolver, Stop};
use crate::problem::Blame;
use crate::render::{Renderer, Screen};
use crate::usage::{Demand, Excess};
use crate::{Hold, Inputs, Observed, Parcel, SecretCopy};

/// Over its quota a cluster's keys are still renewed, up to this size. A chain with an RSA key has about half.
const MAX_RENEWED_BYTES: usize = 16 << 10;

pub(super) struct Dispatcher<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) observed: &'a Observed,
    pub(super) view: &'a FleetView,
    pub(super) renderer: Result<Renderer<'a>, Stop>,
    pub(super) screen: Screen<'a>,
    /// Leave to name all that the Gateway and its sets do.
    pub(super) reach: &'a [Grant],
    pub(super) unadmitted: &'a BTreeSet<u32>,
    /// What the transforms have made for each cluster, before it was screened.
    pub(super) rendered: BTreeMap<u32, Arc<Parcel>>,
}

impl Dispatcher<'_> {
    pub(super) fn target(&mut self, choice: &Choice) -> Target {
        let (context, observed, reach) = (self.context, self.observed, self.reach);
        let (cluster, mut steps) = (self.view.fleet().cluster(choice.cluster).clone(), Vec::new());
        let kept = || last_good(context, observed, reach, &cluster).map(Arc::new);
        let rendered = match (&mut self.renderer, context.lost_tenancy().filter(|_| cluster.shared)) {
            (_, Some(stop)) => Err(stop),
            (Err(stop), _) => Err(stop.clone()),
            (Ok(renderer), _) => renderer.render(choice.cluster, &mut steps, &kept),
        };
        self.rendered.extend(rendered.iter().map(|parcel| (choice.cluster, parcel.clone())));
        self.view.reads().field(Field::Label(names::GEO));
        self.view.reads().field(Field::Annotation(names::ADDRESSES));
        let mut target = Target {
            index: choice.cluster,
            was_placed: self.view.is_placed(choice.cluster),
            score: choice.score + 0.0,
            weight: choice.weight.unwrap_or(DEFAULT_WEIGHT),
            parcel: None,
            is_barred: false,
            stop: None,
            cluster,
            steps,
        };
        // A tenant can forge the past, by a decision label, but not a Delivery.
        let is_new = !self.has_delivery(&target.cluster);
        let is_unadmitted = !context.inputs.settings.offline && is_new && self.unadmitted.contains(&choice.cluster);
        match rendered.map(|parcel| self.screened(&target.cluster, parcel)) {
            Ok(_) if is_unadmitted => {}
            Ok(Ok(parcel)) => target.parcel = Some(parcel),
            Ok(Err(_)) if is_new => target.is_barred = true,
            Ok(Err(stop)) | Err(stop) => self.hold(&mut target, stop, |_| true),
        }
        target
    }

    /// Holds every target if the transforms would leave a host of these listeners on no chosen cluster. A listener
    /// may get a name for each cluster instead, unless its own is in DNS.
    pub(super) fn keep_hosts(
        &mut self,
        chosen: &mut [Target],
        leaving: &mut [Target],
        listeners: &[Listener],
        hosts: &Hosts,
    ) {
        let parcels = chosen.iter().map(|target| self.rendered.get(&target.index)).collect::<Option<Vec<_>>>();
        let parcels = parcels.unwrap_or_default();
        let Some(culprit) = parcels.first().and_then(|parcel| Key::parse(parcel.transformed_by.last()?)) else {
            return;
        };
        let is_kept = |listener: &Listener, host: &String, parcel: &Parcel| {
            !parcel.listeners_of(Some(host)).is_empty()
                || (!hosts.by_name.contains_key(host) && parcel.listeners().any(|it| it.name == listener.name))
        };
        let lost = listeners.iter().filter(|it| it.is_accepted() && !it.is_from_set()).find_map(|listener| {
            listener.hostname.as_ref().filter(|host| !parcels.iter().any(|parcel| is_kept(listener, host, parcel)))
        });
        let Some(host) = lost else { return };
        let message = format!(
            "after the transforms no cluster has a listener for {host}; a merge patch replaces a list whole, so use a \
             JSON Patch, or take the listener out of the Gateway"
        );
        let stop =
            Stop::held(Hold::INVALID_RESULT, ObjectId::new(Kind::TransformPolicy, culprit).error("spec", message));
        chosen.iter_mut().chain(leaving).for_each(|target| self.hold(target, stop.clone(), |_| true));
    }

    /// Holds the targets whose parcels would take the tenant over a quota. Returns what was asked for and refused.
    pub(super) fn ration(&mut self, targets: &mut [&mut Target]) -> (Vec<Demand>, BTreeMap<String, Excess>) {
        let Inputs { gateway, settings, commons, .. } = self.context.inputs;
        let demand = |target: &&mut Target| {
            Some(Demand { cluster: target.cluster.clone(), bytes: target.parcel.as_ref()?.weight() })
        };
        let mut demands: Vec<Demand> = targets.iter().filter_map(demand).collect();
        demands.sort_by_key(|demand| !self.has_delivery(&demand.cluster));
        let excesses = commons.ration(settings, gateway.key(), &demands);
        for target in targets {
            if let Some(excess) = excesses.get(&target.cluster.mailbox) {
                let stop = Stop::held(Hold::LIMIT_EXCEEDED, gateway.id.error("spec", excess.describe(settings)));
                self.hold(target, stop, |secret| secret.source.bytes() <= MAX_RENEWED_BYTES);
            }
        }
        (demands, excesses)
    }

    /// Leaves a cluster with its last good parcel, whose keys follow their Secrets where it `renews` them.
    fn hold(&mut self, target: &mut Target, stop: Stop, renews: impl Fn(&SecretCopy) -> bool) {
        let kept = last_good(self.context, self.observed, self.reach, &target.cluster).map(|mut parcel| {
            parcel.secrets.iter_mut().filter(|secret| !renews(secret)).for_each(SecretCopy::freeze);
            self.screened(&target.cluster, Arc::new(parcel))
        });
        target.is_barred = matches!(kept, Some(Err(_)));
        (target.parcel, target.stop) = (kept.and_then(Result::ok), Some(stop));
    }

    fn screened(&mut self, cluster: &Cluster, parcel: Arc<Parcel>) -> Result<Arc<Parcel>, Stop> {
        if cluster.shared {
            self.screen.pass(parcel, self.observed.deliveries.get(&cluster.mailbox).map(|it| &it.spec))
        } else {
            Ok(parcel)
        }
    }

    fn has_delivery(&self, cluster: &Cluster) -> bool {
        self.observed.deliveries.contains_key(&cluster.mailbox)
    }
}

fn last_good(context: &Context<'_>, observed: &Observed, reach: &[Grant], cluster: &Cluster) -> Option<Parcel> {
    let resolver = Resolver::new(&context.inputs.gateway.id, reach, context.lookup);
    let mut parcel =
        Parcel::last_good(&observed.deliveries.get(&cluster.mailbox)?.spec, resolver, &context.redis_of(cluster));
    parcel.secrets.iter_mut().filter(|secret| is_spoiled(secret, observed)).for_each(SecretCopy::freeze);
    Some(parcel)
}
