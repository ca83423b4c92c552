//! The addresses that could answer for a host, out of what the clusters report.

use std::collections::BTreeSet;
use std::net::IpAddr;

use pilotage_crds::{Address, Condition, DNSRecordSpec, DeliveryStatus, Endpoint, Withheld, names};

use super::{Verdict, Verdicts};
use crate::plan::Target;
use crate::rollout::{Rollout, is_programmed};
use crate::zone::{is_domain, normalise};

/// One address of one cluster, on its way to becoming an [`Endpoint`].
pub(super) struct Candidate<'a> {
    pub(super) target: &'a Target,
    pub(super) address: String,
    /// The cluster's placement weight, split among its addresses.
    pub(super) share: u8,
    pub(super) attached_routes: i32,
    pub(super) verdict: Option<Verdict>,
    /// It has yet to pass its first probe, and the host has others.
    pub(super) is_unproven: bool,
    /// Its cluster does not enforce an AuthPolicy, so nothing gives it a weight.
    pub(super) is_unenforced: bool,
    pub(super) is_draining: bool,
    pub(super) stored: Option<&'a Endpoint>,
    pub(super) weight: u8,
    pub(super) withheld: Withheld,
}

impl Candidate<'_> {
    pub(super) fn is_healthy(&self) -> bool {
        self.verdict.as_ref().map_or(!self.is_unproven, |verdict| verdict.healthy)
    }

    /// Its weight in the stored record.
    pub(super) fn published(&self) -> u8 {
        self.stored.map_or(0, |stored| stored.weight)
    }

    pub(super) fn into_endpoint(self) -> Endpoint {
        // The words change only with the verdict, or a failure that varies would be a write each time.
        let earlier = self.stored.filter(|stored| stored.healthy == Some(false)).map(|stored| stored.message.clone());
        let failure = self.verdict.as_ref().filter(|verdict| !verdict.healthy);
        Endpoint {
            cluster: self.target.cluster.name.clone(),
            weight: self.weight,
            healthy: self.verdict.as_ref().map(|verdict| verdict.healthy),
            withheld: (self.weight == 0).then_some(self.withheld),
            message: failure.map(|verdict| earlier.unwrap_or_else(|| verdict.message.clone())).unwrap_or_default(),
            geo: self.target.cluster.labels.get(names::GEO).filter(|code| !code.is_empty()).cloned(),
            address: self.address,
        }
    }
}

/// By cluster and address, and no more than the limit.
pub(super) fn gather<'a>(
    rollout: &Rollout<'a>,
    host: &'a str,
    stored: Option<&'a DNSRecordSpec>,
    is_probed: bool,
    verdicts: &Verdicts<'_>,
) -> Vec<Candidate<'a>> {
    let stored = stored.map_or(&[][..], |record| &record.endpoints);
    let chosen = rollout.plan.chosen.iter().map(|target| (target, false));
    let mut candidates = Vec::new();
    for (target, is_draining) in chosen.chain(rollout.still_in_dns().map(|target| (target, true))) {
        let listeners = target.listeners_of(Some(host));
        let before: Vec<&Endpoint> = stored.iter().filter(|endpoint| endpoint.cluster == target.cluster.name).collect();
        let report = rollout.last_report(target);
        let reports = || {
            report
                .iter()
                .flat_map(|report| &report.listeners)
                .filter(|report| listeners.iter().any(|it| it.name == report.name))
        };
        // Once it is in, a cluster stays through the moments when its data plane is catching up with an edit.
        let is_in = !before.is_empty()
            || reports().any(|report| is_programmed(&report.conditions))
            || (listeners.iter().any(|it| it.is_in_gateway) && serves_without_detail(rollout, target));
        // A cluster whose Delivery is missing, and cannot be made again, still serves what it had.
        let is_unknown = target.parcel.is_none() && !target.is_barred;
        if (listeners.is_empty() && !is_unknown) || !is_in {
            continue;
        }
        let mut addresses: BTreeSet<String> =
            report.iter().flat_map(|report| &report.addresses).filter_map(publishable).collect();
        if addresses.is_empty() && report.is_none_or(is_undecided) {
            addresses.extend(before.iter().map(|endpoint| endpoint.address.clone()));
        }
        addresses.remove(host);
        let share = (usize::from(target.weight) / addresses.len().max(1)).max(usize::from(target.weight > 0)) as u8;
        for address in addresses {
            let stored = before.iter().copied().find(|endpoint| endpoint.address == address);
            let remembered =
                || Some(Verdict { healthy: stored.filter(|_| is_probed)?.healthy?, message: String::new() });
            let verdict = verdicts(host, &target.cluster.name, &address).or_else(remembered);
            // While nothing is reported, an address that had routes is taken to have them still.
            let assumed_routes = i32::from(stored.is_some_and(|stored| stored.withheld != Some(Withheld::NoRoute)));
            candidates.push(Candidate {
                is_unproven: is_probed
                    && verdict.is_none()
                    && stored.is_none_or(|stored| stored.withheld == Some(Withheld::Unprobed)),
                attached_routes: reports().map(|report| report.attached_routes).max().unwrap_or(assumed_routes),
                is_unenforced: !rollout.enforces(target),
                weight: 0,
                withheld: Withheld::Standby,
                target,
                address,
                share,
                verdict,
                is_draining,
                stored,
            });
        }
    }
    // While no cluster enforces the AuthPolicies, DNS stays as it is.
    if candidates.iter().all(|candidate| candidate.is_unenforced) {
        for candidate in &mut candidates {
            candidate.is_unenforced =
                candidate.stored.is_none_or(|stored| stored.withheld == Some(Withheld::Unenforced));
        }
    }
    if candidates.iter().all(|candidate| candidate.is_unproven || candidate.is_unenforced) {
        candidates.iter_mut().for_each(|candidate| candidate.is_unproven = false);
    }
    // The best: by score, then those that are in already. The sort is stable, so then by name.
    candidates
        .sort_by(|a, b| b.target.score.total_cmp(&a.target.score).then(b.stored.is_some().cmp(&a.stored.is_some())));
    candidates.sort_by_key(|candidate| candidate.share == 0 || candidate.is_unenforced);
    candidates.truncate(rollout.plan.settings.max_endpoints);
    candidates.sort_by(|a, b| (&a.target.cluster.name, &a.address).cmp(&(&b.target.cluster.name, &b.address)));
    candidates
}

/// Some data planes say that the Gateway is programmed, and nothing of its listeners.
fn serves_without_detail(rollout: &Rollout<'_>, target: &Target) -> bool {
    let says_nothing = |report: &DeliveryStatus| {
        report.listeners.iter().all(|it| Condition::find(&it.conditions, "Programmed").is_none())
    };
    rollout.serves(target) && rollout.report(target).is_some_and(says_nothing)
}

/// Whether some cluster of the gateway has yet to say if it serves, and where.
pub(super) fn awaits_report(rollout: &Rollout<'_>) -> bool {
    rollout.plan.chosen.iter().any(|target| !target.is_barred && rollout.last_report(target).is_none_or(is_undecided))
}

fn is_undecided(report: &DeliveryStatus) -> bool {
    Condition::find(&report.conditions, "Programmed").is_none_or(|programmed| programmed.reason == "Pending")
}

/// An address in one spelling, if DNS can lead to it.
fn publishable(address: &Address) -> Option<String> {
    match address.kind.as_str() {
        "IPAddress" => address.value.parse::<IpAddr>().ok().filter(|ip| !ip.is_unspecified()).map(|ip| ip.to_string()),
        "Hostname" => Some(normalise(&address.value)).filter(|name| is_domain(name)),
        _ => None,
    }
}

/// Whether this is an IP address or a hostname. What looks like a mistyped IP address is neither.
pub fn is_address(text: &str) -> bool {
    text.parse::<IpAddr>().is_ok() || (is_domain(&normalise(text)) && text.contains(|c: char| c.is_ascii_alphabetic()))
}
