//! The addresses that could answer for a host, out of what the clusters report.

use std::collections::BTreeSet;

use pilotage_crds::{Condition, DNSRecordSpec, DeliveryStatus, Endpoint, Location, Withheld, names};

use super::address::{Family, Place, addresses_of, obstacle};
use super::probes::{Health, Probing, Verdicts};
use crate::plan::Target;
use crate::proof::Lack;
use crate::rollout::Rollout;

/// One address of one cluster, on its way to becoming an [`Endpoint`].
pub(super) struct Candidate<'a> {
    pub(super) target: &'a Target,
    pub(super) address: String,
    pub(super) family: Family,
    /// The cluster's placement weight, split among its addresses of this family.
    pub(super) portion: f64,
    pub(super) attached_routes: i32,
    pub(super) health: Health,
    /// What keeps it out of the answers, whatever a strategy or the floor says.
    pub(super) bar: Option<Withheld>,
    /// More about that.
    pub(super) why: String,
    pub(super) is_draining: bool,
    pub(super) stored: Option<&'a Endpoint>,
    pub(super) weight: u8,
    /// The weight, before it was made a whole number.
    pub(super) exact_weight: f64,
    pub(super) share: Option<f64>,
    pub(super) withheld: Withheld,
}

impl Candidate<'_> {
    pub(super) fn is_healthy(&self) -> bool {
        self.health.healthy.unwrap_or(self.bar != Some(Withheld::Unprobed))
    }

    pub(super) fn is_unpublishable(&self) -> bool {
        self.bar == Some(Withheld::Unpublishable)
    }

    /// Its portion as a whole number, which is the weight that a strategy is shown.
    pub(super) fn usual_weight(&self) -> u8 {
        (self.portion as u8).max(u8::from(self.portion > 0.0))
    }

    /// Its weight in the stored record.
    pub(super) fn published(&self) -> u8 {
        self.stored.map_or(0, |stored| stored.weight)
    }

    pub(super) fn location(&self) -> Option<Location> {
        Location::parse(self.target.cluster.labels.get(names::GEO)?)
    }

    pub(super) fn into_endpoint(self) -> Endpoint {
        // The words change only with the verdict, or a failure that varies would be a write each time.
        let earlier = self.stored.filter(|stored| stored.healthy == Some(false)).map(|stored| stored.message.clone());
        let Health { healthy, message, connected_port, .. } = self.health;
        Endpoint {
            cluster: self.target.cluster.name.clone(),
            weight: self.weight,
            share: self.share,
            healthy,
            connected_port,
            withheld: (self.weight == 0).then_some(self.withheld),
            message: if healthy == Some(false) { earlier.unwrap_or(message) } else { self.why },
            geo: self.target.cluster.labels.get(names::GEO).filter(|code| !code.is_empty()).cloned(),
            address: self.address,
        }
    }
}

/// By cluster and address, and no more than the limit.
pub(super) fn gather<'a>(
    rollout: &Rollout<'a>,
    place: Place<'_>,
    stored: Option<&'a DNSRecordSpec>,
    probing: Probing<'_>,
    verdicts: &Verdicts<'_>,
) -> Vec<Candidate<'a>> {
    let stored = stored.map_or(&[][..], |record| &record.endpoints);
    let chosen = rollout.plan.chosen.iter().map(|target| (target, false));
    let mut candidates = Vec::new();
    for (target, is_draining) in chosen.chain(rollout.still_in_dns().map(|target| (target, true))) {
        let own = of_cluster(rollout, target, place, stored, probing, verdicts);
        candidates.extend(own.into_iter().map(|candidate| Candidate { is_draining, ..candidate }));
    }
    // While no cluster enforces the AuthPolicies, DNS stays as it is.
    if candidates.iter().all(|it| it.is_unpublishable() || it.bar == Some(Withheld::Unenforced)) {
        let was_in = |it: &Candidate<'_>| it.stored.is_some_and(|stored| stored.withheld != Some(Withheld::Unenforced));
        candidates.iter_mut().filter(|it| !it.is_unpublishable() && was_in(it)).for_each(|it| it.bar = None);
    }
    // A host that has nothing else does not wait for first probes.
    if candidates.iter().all(|candidate| candidate.bar.is_some()) {
        candidates.iter_mut().filter(|it| it.bar == Some(Withheld::Unprobed)).for_each(|it| it.bar = None);
    }
    // A replacement that lacks routes gets no request that the leaving cluster could answer.
    if candidates.iter().any(|it| it.is_draining && it.bar.is_none() && it.is_healthy() && it.published() > 0) {
        let added = candidates.iter_mut().filter(|it| rollout.plan.awaited.contains(&it.target.cluster.name));
        for candidate in added.filter(|candidate| candidate.bar.is_none()) {
            if let Some(lack) = rollout.lack_of_routes(candidate.target, Some(place.host)) {
                (candidate.bar, candidate.why) = (Some(Withheld::NoRoute), lack.to_string());
            }
        }
    }
    // The best: by score, then those that are in already. The sort is stable, so then by name.
    candidates
        .sort_by(|a, b| b.target.score.total_cmp(&a.target.score).then(b.stored.is_some().cmp(&a.stored.is_some())));
    candidates.sort_by_key(|it| it.portion == 0.0 || it.bar.is_some_and(|bar| bar != Withheld::Unprobed));
    candidates.truncate(rollout.plan.settings.max_endpoints);
    candidates.sort_by(|a, b| (&a.target.cluster.name, &a.address).cmp(&(&b.target.cluster.name, &b.address)));
    candidates
}

fn of_cluster<'a>(
    rollout: &Rollout<'a>,
    target: &'a Target,
    place: Place<'_>,
    stored: &'a [Endpoint],
    probing: Probing<'_>,
    verdicts: &Verdicts<'_>,
) -> Vec<Candidate<'a>> {
    let (listeners, report) = (target.listeners_of(Some(place.host)), rollout.last_report(target));
    let before: Vec<&Endpoint> = stored.iter().filter(|endpoint| endpoint.cluster == target.cluster.name).collect();
    // Once it is in, a cluster stays through the moments when its data plane is catching up with an edit.
    let lack = rollout.lack_in_data_plane(target, Some(place.host));
    // A cluster whose Delivery is missing, and cannot be made again, still serves what it had.
    let is_unknown = target.parcel.is_none() && !target.is_barred;
    if (listeners.is_empty() && !is_unknown) || (before.is_empty() && lack.is_some()) {
        return Vec::new();
    }
    let known = addresses_of(target, report).filter(|it| !it.is_empty() || !report.is_none_or(is_undecided));
    let addresses: BTreeSet<String> = known.unwrap_or_else(|| before.iter().map(|it| it.address.clone()).collect());
    let usable = addresses.iter().filter(|address| obstacle(address, target, Some(place)).is_none());
    let families: Vec<Family> = usable.map(|address| place.family(address)).collect();
    let reports =
        report.iter().flat_map(|it| &it.listeners).filter(|it| listeners.iter().any(|own| own.name == it.name));
    let (routes, enforces) = (reports.map(|report| report.attached_routes).max(), rollout.enforces(target));

    let candidate = |address: String| {
        let stored = before.iter().copied().find(|endpoint| endpoint.address == address);
        let (family, obstacle) = (place.family(&address), obstacle(&address, target, Some(place)));
        let peers = families.iter().filter(|other| (**other == Family::V6) == (family == Family::V6)).count();
        let verdict = verdicts(place.host, &target.cluster.name, &address);
        let mut health = if obstacle.is_some() { Health::default() } else { probing.judge(verdict, target, stored) };
        if let Some(lack @ Lack::Replicas(_)) = lack.as_ref().filter(|_| obstacle.is_none()) {
            (health.healthy, health.message, health.is_out_of_reach) = (Some(false), lack.to_string(), false);
        }
        Candidate {
            // While nothing is reported, an address that had routes is taken to have them still.
            attached_routes: routes.unwrap_or(stored.is_some_and(|it| it.withheld != Some(Withheld::NoRoute)).into()),
            portion: f64::from(target.weight) / peers.max(1) as f64,
            bar: obstacle.map(|_| Withheld::Unpublishable).or((!enforces).then_some(Withheld::Unenforced)),
            why: obstacle.unwrap_or_default().to_owned(),
            is_draining: false,
            weight: 0,
            exact_weight: 0.0,
            share: None,
            withheld: Withheld::Standby,
            target,
            address,
            family,
            health,
            stored,
        }
    };
    let mut candidates: Vec<_> = addresses.into_iter().map(candidate).collect();
    let probed = candidates.iter().map(|it| &it.health).filter(|it| !it.is_out_of_reach && it.healthy.is_some());
    let best = probed.max_by_key(|health| health.healthy).map(|health| (health.healthy, health.message.clone()));
    for candidate in &mut candidates {
        if let Some(best) = best.clone().filter(|_| candidate.health.is_out_of_reach) {
            (candidate.health.healthy, candidate.health.message) = best;
        }
        let is_new = candidate.stored.is_none_or(|stored| stored.withheld == Some(Withheld::Unprobed));
        if probing.requests() && candidate.health.healthy.is_none() && is_new {
            candidate.bar.get_or_insert(Withheld::Unprobed);
        }
    }
    candidates
}

/// Whether some cluster of the gateway has yet to say if it serves, and where.
pub(super) fn awaits_report(rollout: &Rollout<'_>) -> bool {
    rollout.plan.chosen.iter().any(|target| !target.is_barred && rollout.last_report(target).is_none_or(is_undecided))
}

fn is_undecided(report: &DeliveryStatus) -> bool {
    Condition::find(&report.conditions, "Programmed").is_none_or(|programmed| programmed.reason == "Pending")
}
