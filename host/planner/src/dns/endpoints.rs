//! Collects the addresses that could answer for a host from the clusters' reports.

use std::collections::BTreeSet;

use jiff::Timestamp;
use pilotage_crds::{
    Condition, DNSRecordSpec, DeliveryStatus, Endpoint, Location, ProbeSocket, Standby, Withheld, names,
};

use super::places::keep_best;
use super::probes::{AddressHealth, ProbeResult, ProbeResults, Probing};
use super::verdicts::Verdicts;
use crate::address::{Family, ZonedHost, addresses_of, unusable_reason};
use crate::progress::{Progress, ProofGap};
use crate::stages::targets::Target;
use crate::time::{self, SETTLE_TIME};

/// One address of one cluster, while its weight is being decided. It ends as an [`Endpoint`].
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub(super) target: &'a Target,
    pub(super) address: String,
    pub(super) family: Family,
    /// The cluster's placement weight, divided among its addresses of this family.
    pub(super) portion: f64,
    pub(super) attached_routes: i32,
    pub(super) health: AddressHealth,
    pub(super) verdicts: Verdicts,
    /// Why the address must stay out of DNS, whatever a strategy or `minRecords` says.
    pub(super) exclusion: Option<Withheld>,
    /// The message that goes with the reason for withholding the address.
    pub(super) why: String,
    pub(super) is_draining: bool,
    /// Whether the cluster's data plane has reported that it does not serve the host.
    is_broken: bool,
    /// Whether the address stays in DNS only because no other cluster can serve the host.
    pub(super) is_irreplaceable: bool,
    pub(super) probed_since: Option<String>,
    pub(super) settling_since: Option<String>,
    pub(super) stored: Option<&'a Endpoint>,
    pub(super) weight: u8,
    /// The weight before it was rounded to a whole number.
    pub(super) exact_weight: f64,
    pub(super) share: Option<f64>,
    pub(super) withheld: Withheld,
    pub(super) probe: Option<ProbeSocket>,
    pub(super) standby: Option<Standby>,
}

impl Candidate<'_> {
    pub(super) fn is_healthy(&self) -> bool {
        self.health.healthy.unwrap_or(self.exclusion != Some(Withheld::Unprobed))
    }

    pub(super) fn is_unpublishable(&self) -> bool {
        self.exclusion == Some(Withheld::Unpublishable)
    }

    /// The portion as a whole number. This is the weight that a strategy is shown.
    pub(super) fn usual_weight(&self) -> u8 {
        (self.portion as u8).max(u8::from(self.portion > 0.0))
    }

    /// The address's weight in the stored record.
    pub(super) fn published(&self) -> u8 {
        self.stored.map_or(0, |stored| stored.weight)
    }

    pub(super) fn location(&self) -> Option<Location> {
        Location::parse(self.target.cluster.labels.get(names::GEO)?)
    }

    pub(super) fn into_endpoint(self) -> Endpoint {
        // The message changes only when the health does. Otherwise a failure whose text varies would cause a write on
        // every probe.
        let earlier = self.stored.filter(|stored| stored.healthy == Some(false)).map(|stored| stored.message.clone());
        let AddressHealth { healthy, message, connected_port, latency_millis, .. } = self.health;
        Endpoint {
            cluster: self.target.cluster.name.clone(),
            weight: self.weight,
            share: self.share,
            healthy,
            since: self.verdicts.since,
            changes: self.verdicts.changes,
            latency_millis,
            connected_port,
            withheld: (self.weight == 0).then_some(self.withheld),
            message: if healthy == Some(false) { earlier.unwrap_or(message) } else { self.why },
            geo: self.target.cluster.labels.get(names::GEO).filter(|code| !code.is_empty()).cloned(),
            address: self.address,
            irreplaceable: self.is_irreplaceable,
            probed_since: self.probed_since,
            settling_since: self.settling_since,
            probe: self.probe,
            standby: self.standby,
        }
    }
}

/// Returns a host's candidates, sorted by cluster and address, and cut to `--max-endpoints`.
pub(super) fn gather<'a>(
    progress: &Progress<'a>,
    zoned: ZonedHost<'_>,
    stored: Option<&'a DNSRecordSpec>,
    probing: Probing<'_>,
    probe_results: &ProbeResults<'_>,
) -> Vec<Candidate<'a>> {
    let is_established = stored.is_some_and(|record| !record.partial);
    let stored = stored.map_or(&[][..], |record| &record.endpoints);
    let chosen = progress.plan.targets.chosen.iter().map(|target| (target, false));
    let mut candidates = Vec::new();
    for (target, is_draining) in chosen.chain(progress.still_in_dns().map(|target| (target, true))) {
        let own = of_cluster(progress, target, zoned, stored, probing, probe_results);
        candidates.extend(own.into_iter().map(|candidate| Candidate { is_draining, ..candidate }));
    }
    // While no cluster enforces the AuthPolicies, DNS stays as it is.
    if candidates
        .iter()
        .all(|candidate| candidate.is_unpublishable() || candidate.exclusion == Some(Withheld::Unenforced))
    {
        let was_in = |candidate: &Candidate<'_>| {
            candidate.stored.is_some_and(|stored| stored.withheld != Some(Withheld::Unenforced))
        };
        for candidate in candidates.iter_mut().filter(|candidate| !candidate.is_unpublishable() && was_in(candidate)) {
            candidate.exclusion = None;
        }
    }
    // A host that has no other address does not wait for the first probes.
    if candidates.iter().all(|candidate| candidate.exclusion.is_some()) {
        for candidate in &mut candidates {
            candidate.exclusion.take_if(|exclusion| *exclusion == Withheld::Unprobed);
        }
    }
    // A replacement that lacks routes must not get requests that the leaving cluster could answer.
    if candidates.iter().any(|candidate| {
        candidate.is_draining && candidate.exclusion.is_none() && candidate.is_healthy() && candidate.published() > 0
    }) {
        let added = candidates
            .iter_mut()
            .filter(|candidate| progress.plan.placement.moves.awaited.contains(&candidate.target.cluster.name));
        for candidate in added.filter(|candidate| candidate.exclusion.is_none()) {
            if let Some(gap) = progress.route_gap(candidate.target, Some(zoned.host)) {
                (candidate.exclusion, candidate.why) = (Some(Withheld::NoRoute), gap.to_string());
            }
        }
    }
    await_applications(progress, zoned.host, &mut candidates);
    // A probe that is a request shows by itself when a cluster serves the host.
    if is_established && !probing.requests() && !progress.observed.waits_supposed_over {
        settle(&mut candidates, stored, progress.observed.now);
    }
    withdraw(&mut candidates, Withheld::Drained, |target| target.cluster.is_drained());
    withdraw(&mut candidates, Withheld::Rollout, |target| progress.is_out_for_rollout(target));

    keep_best(progress, &mut candidates, probing);
    candidates.sort_by(|a, b| (&a.target.cluster.name, &a.address).cmp(&(&b.target.cluster.name, &b.address)));
    candidates
}

/// Keeps a cluster out of DNS until it serves the host's delivered routes, provided that a healthy one does.
fn await_applications(progress: &Progress<'_>, host: &str, candidates: &mut [Candidate<'_>]) {
    let open = candidates.iter_mut().filter(|candidate| candidate.exclusion.is_none());
    let gaps: Vec<_> =
        open.map(|candidate| (progress.application_gap(candidate.target, Some(host)), candidate)).collect();
    if gaps.iter().any(|(gap, candidate)| gap.is_none() && candidate.is_healthy() && candidate.portion > 0.0) {
        for (gap, candidate) in gaps {
            if let Some(gap) = gap {
                (candidate.exclusion, candidate.why) = (Some(Withheld::NoRoute), gap.to_string());
            }
        }
    }
}

/// Keeps a cluster that is new to the host out of DNS until its data plane has had time to apply what it reports,
/// provided that another cluster is taking the requests.
fn settle(candidates: &mut [Candidate<'_>], stored: &[Endpoint], now: Timestamp) {
    let is_fit = |candidate: &Candidate<'_>| candidate.exclusion.is_none() && candidate.is_healthy();
    if !candidates.iter().any(|candidate| is_fit(candidate) && !candidate.is_broken && candidate.published() > 0) {
        return;
    }
    let has_served = |endpoint: &Endpoint| !matches!(endpoint.withheld, Some(Withheld::NoRoute | Withheld::Settling));
    for candidate in candidates.iter_mut().filter(|candidate| is_fit(candidate) && candidate.attached_routes > 0) {
        if stored.iter().any(|endpoint| endpoint.cluster == candidate.target.cluster.name && has_served(endpoint)) {
            continue;
        }
        let since =
            candidate.stored.and_then(|stored| stored.settling_since.clone()).unwrap_or_else(|| time::stamp(now));
        if now < time::after(&since, SETTLE_TIME) {
            (candidate.exclusion, candidate.settling_since) = (Some(Withheld::Settling), Some(since));
        }
    }
}

/// Keeps the clusters that `is_out` picks out of DNS, provided that another can take their requests.
fn withdraw(candidates: &mut [Candidate<'_>], reason: Withheld, is_out: impl Fn(&Target) -> bool) {
    let (out, staying): (Vec<_>, Vec<_>) = candidates
        .iter_mut()
        .filter(|candidate| candidate.exclusion.is_none())
        .partition(|candidate| is_out(candidate.target));
    let has_routes = out.iter().any(|candidate| candidate.attached_routes > 0);
    let carriers = staying.iter().filter(|other| {
        other.is_healthy() && !other.is_broken && other.portion > 0.0 && (other.attached_routes > 0 || !has_routes)
    });
    let families: Vec<Family> = carriers.map(|carrier| carrier.family).collect();
    for candidate in out {
        // A client that has only IPv4, or only IPv6, needs another address that it can use.
        let is_carried = families.iter().any(|family| {
            *family == candidate.family
                || *family == Family::Hostname
                || (*family == Family::V4 && candidate.family == Family::Hostname)
        });
        candidate.is_irreplaceable = !is_carried;
        candidate.exclusion = is_carried.then_some(reason);
    }
}

/// The candidates of one cluster: one for each of its addresses, if it serves the host.
fn of_cluster<'a>(
    progress: &Progress<'a>,
    target: &'a Target,
    zoned: ZonedHost<'_>,
    stored: &'a [Endpoint],
    probing: Probing<'_>,
    probe_results: &ProbeResults<'_>,
) -> Vec<Candidate<'a>> {
    let (listeners, report) = (target.listeners_of(Some(zoned.host)), progress.last_report(target));
    let before: Vec<&Endpoint> = stored.iter().filter(|endpoint| endpoint.cluster == target.cluster.name).collect();
    // A cluster that is already in the record stays there while its data plane catches up with an edit.
    let gap = progress.data_plane_gap(target, Some(zoned.host));
    // If a cluster's Delivery is missing and cannot be made again, the cluster still serves what it had.
    let is_unknown = target.is_unknown();
    if (listeners.is_empty() && !is_unknown) || (before.is_empty() && gap.is_some()) {
        return Vec::new();
    }
    let known = addresses_of(target, report).filter(|found| !found.is_empty() || !report.is_none_or(is_undecided));
    let addresses: BTreeSet<String> =
        known.unwrap_or_else(|| before.iter().map(|endpoint| endpoint.address.clone()).collect());
    let usable = addresses.iter().filter(|address| unusable_reason(address, target, Some(zoned)).is_none());
    let families: Vec<Family> = usable.map(|address| zoned.family(address)).collect();
    let reports = listeners.iter().filter_map(|listener| progress.listener_report(target, &listener.name));
    let (routes, enforces) = (reports.map(|report| report.attached_routes).max(), progress.enforces(target));

    // A dead cluster's agent cannot report a failure. But if every agent is silent, the trouble is likely the hub's.
    let is_lost = probing.check.is_by_agent()
        && !target.cluster.ready
        && progress.plan.targets.chosen.iter().any(|other| other.cluster.ready);

    let candidate = |address: String| {
        let stored = before.iter().copied().find(|endpoint| endpoint.address == address);
        let (family, unusable_reason) = (zoned.family(&address), unusable_reason(&address, target, Some(zoned)));
        let peers = families.iter().filter(|other| (**other == Family::V6) == (family == Family::V6)).count();
        let result = if is_lost {
            Some(ProbeResult::Fails("the agent that probes it is silent".into()))
        } else {
            probe_results(zoned.host, &target.cluster.name, &address)
        };
        let mut health =
            if unusable_reason.is_some() { AddressHealth::default() } else { probing.judge(result, target, stored) };
        let stored_since = stored.and_then(|stored| stored.probed_since.as_ref());
        let probed_since = progress.probe_start(target).or(stored_since);
        // A pass from before the new revision was served says nothing about that revision.
        if probed_since != stored_since {
            health.healthy.take_if(|is_healthy| *is_healthy);
        }
        if let (Some(gap @ ProofGap::Replicas(_)), None) = (&gap, unusable_reason) {
            (health.healthy, health.message, health.is_out_of_reach) = (Some(false), gap.to_string(), false);
        }
        Candidate {
            // While the cluster reports nothing, an address that had routes is assumed to have them still.
            attached_routes: routes
                .unwrap_or(stored.is_some_and(|endpoint| endpoint.withheld != Some(Withheld::NoRoute)).into()),
            portion: f64::from(target.weight) / peers.max(1) as f64,
            exclusion: unusable_reason.map(|_| Withheld::Unpublishable).or((!enforces).then_some(Withheld::Unenforced)),
            why: unusable_reason.unwrap_or_default().to_owned(),
            is_draining: false,
            is_broken: gap.as_ref().is_some_and(|gap| *gap != ProofGap::Report),
            is_irreplaceable: false,
            probed_since: probed_since.cloned(),
            settling_since: None,
            verdicts: Verdicts::default(),
            weight: 0,
            exact_weight: 0.0,
            share: None,
            withheld: Withheld::Standby,
            probe: None,
            standby: None,
            target,
            address,
            family,
            health,
            stored,
        }
    };
    let mut candidates: Vec<_> = addresses.into_iter().map(candidate).collect();
    // An address that the hub cannot reach takes the best result among the cluster's other addresses.
    let probed = candidates
        .iter()
        .map(|candidate| &candidate.health)
        .filter(|health| !health.is_out_of_reach && health.healthy.is_some());
    let best = probed.max_by_key(|health| health.healthy).map(|health| (health.healthy, health.message.clone()));
    for candidate in &mut candidates {
        if candidate.health.is_out_of_reach
            && let Some(best) = best.clone()
        {
            (candidate.health.healthy, candidate.health.message) = best;
        }
        let is_new = candidate.stored.is_none_or(|stored| stored.withheld == Some(Withheld::Unprobed));
        if probing.requests() && candidate.health.healthy.is_none() && is_new {
            candidate.exclusion.get_or_insert(Withheld::Unprobed);
        }
    }
    candidates
}

/// Whether some chosen cluster has yet to report if it serves the gateway, and at which address.
pub(super) fn awaits_report(progress: &Progress<'_>) -> bool {
    progress
        .plan
        .targets
        .chosen
        .iter()
        .any(|target| !target.is_denied && progress.last_report(target).is_none_or(is_undecided))
}

fn is_undecided(report: &DeliveryStatus) -> bool {
    Condition::find(&report.conditions, "Programmed").is_none_or(|programmed| programmed.reason == "Pending")
}
