//! Judges whether a cluster serves as much with a new revision as it did with its last good one.
//!
//! A cluster is held only to its baseline and to the Gateway's new listeners. Something that was broken before must not
//! fail every later edit.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use pilotage_crds::{
    Baseline, BaselineListener, Condition, ConditionStatus, DeliverySpec, DeliveryStatus, HealthCheck, PackedObject,
};
use pilotage_model::text::{counted, printable, truncate};

use super::Runner;
use super::members::Member;
use crate::gate::lists;
use crate::policy::timing;
use crate::progress::proof::{ADDRESS_NOT_ASSIGNED, NO_RESOURCES};
use crate::progress::{ProofGap, RouteReports};
use crate::stages::listeners::CertificateState;

/// How long a fault has to last. Agents and data planes pass through faults on their way to a good state.
const GRACE: Duration = Duration::from_secs(5);
/// The same for a cluster that is losing requests meanwhile.
const GRACE_IN_DNS: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
pub(super) enum Verdict {
    Proven,
    Waiting(String),
    /// The cluster fails the rollout if this lasts for so long.
    Faulty(String, Duration),
}

impl Verdict {
    /// Goes on to the next check, if this one has passed.
    pub(super) fn and(self, next: impl FnOnce() -> Self) -> Self {
        if self == Self::Proven { next() } else { self }
    }

    pub(super) fn why(&self) -> Option<&String> {
        match self {
            Self::Proven => None,
            Self::Waiting(why) | Self::Faulty(why, _) => Some(why),
        }
    }

    fn of_gap(gap: &ProofGap) -> Self {
        match gap {
            ProofGap::Gateway(_) | ProofGap::Listener(..) => Self::Faulty(gap.to_string(), GRACE),
            _ => Self::Waiting(gap.to_string()),
        }
    }
}

/// The first of these conditions that reports a failure, rather than work in progress.
fn failure<'c>(conditions: &'c [Condition], kinds: &[&str]) -> Option<&'c Condition> {
    let mut found = kinds.iter().filter_map(|kind| Condition::find(conditions, kind));
    found.find(|condition| condition.status == ConditionStatus::False && condition.reason != "Pending")
}

fn reported(condition: &Condition) -> String {
    truncate(&printable(if condition.message.is_empty() { &condition.reason } else { &condition.message }), 256)
}

fn baseline(member: Member<'_>) -> &Baseline {
    static NONE: Baseline = Baseline {
        listeners: Vec::new(),
        addresses: Vec::new(),
        healthy_hosts: Vec::new(),
        unserved_routes: Vec::new(),
    };
    member.delivery.and_then(|delivery| delivery.baseline.as_deref()).unwrap_or(&NONE)
}

impl<'a> Runner<'_, 'a> {
    /// Judges a cluster that is to have the new revision, by all but its probes.
    pub(super) fn judge_data_plane(&self, member: Member<'a>) -> Verdict {
        if member.is_behind() {
            return Verdict::Waiting("the hub has yet to deliver it".to_owned());
        }
        self.judge_delivered(member)
    }

    /// The same, for whichever revision the cluster has.
    pub(super) fn judge_delivered(&self, member: Member<'a>) -> Verdict {
        let (progress, target) = (self.progress, member.target);
        let has_address = !baseline(member).addresses.is_empty();
        let verdict = self.judge_listeners(member).and(|| self.judge_delivered_routes(member));
        verdict.and(|| self.judge_routes(member)).and(|| {
            let address_gap = if has_address { progress.address_gap(target, None) } else { None };
            let enforces = progress.enforces(target) || !progress.is_enforced_anywhere();
            address_gap.or((!enforces).then_some(ProofGap::Auth)).map_or(Verdict::Proven, |gap| Verdict::of_gap(&gap))
        })
    }

    fn current_report(&self, member: Member<'a>) -> Option<&'a DeliveryStatus> {
        let rendered = member.target.rendered.as_ref()?;
        member.delivery.filter(|delivery| delivery.revision == rendered.revision)?;
        self.progress.report_of(member.target, rendered.generation)
    }

    pub(super) fn judge_listeners(&self, member: Member<'a>) -> Verdict {
        let (progress, target) = (self.progress, member.target);
        let (Some(report), Some(rendered)) = (self.current_report(member), &target.rendered) else {
            return Verdict::of_gap(&ProofGap::Report);
        };
        if let Some(refusal) = failure(&report.conditions, &["Applied"]) {
            return Verdict::Faulty(format!("it refuses the revision: {}", reported(refusal)), GRACE);
        }
        let programmed = Condition::find(&report.conditions, "Programmed");
        if let Some(starting) =
            programmed.filter(|it| [NO_RESOURCES, ADDRESS_NOT_ASSIGNED].contains(&it.reason.as_str()))
        {
            return Verdict::Waiting(format!("its data plane is not up: {}", reported(starting)));
        }

        let before: HashMap<&str, &BaselineListener> =
            baseline(member).listeners.iter().map(|it| (it.name.as_str(), it)).collect();
        let reports: HashMap<&str, &[Condition]> =
            report.listeners.iter().map(|it| (it.name.as_str(), &it.conditions[..])).collect();
        let (mut required_hosts, mut excused_hosts) = (BTreeSet::new(), BTreeSet::new());
        for host in rendered.hosts() {
            for listener in rendered.listeners_of(host) {
                let checked = progress.listener(&listener.name);
                let is_required = match before.get(listener.name.as_str()) {
                    Some(before) => before.routes.is_some(),
                    None => checked.is_none_or(|checked| !checked.is_from_set() && checked.fault().is_none()),
                };
                if !is_required {
                    excused_hosts.insert(host);
                    continue;
                }
                if !self.state.undo
                    && checked.is_some_and(|checked| checked.certificate_state == CertificateState::BeingIssued)
                {
                    return Verdict::Waiting(format!(
                        "the certificate of its listener {} is being issued",
                        listener.name
                    ));
                }
                let conditions = reports.get(listener.name.as_str()).copied().unwrap_or_default();
                if let Some(refusal) = failure(conditions, &["Accepted", "Programmed"]) {
                    return Verdict::of_gap(&ProofGap::Listener(listener.name.clone(), reported(refusal)));
                }
                required_hosts.insert(host);
            }
        }
        let mut gaps =
            required_hosts.difference(&excused_hosts).filter_map(|host| progress.data_plane_gap(target, *host));
        let any_host =
            || rendered.hosts().map(|host| progress.data_plane_gap(target, host)).min_by_key(Option::is_some).flatten();
        match (gaps.next().or_else(any_host), failure(&report.conditions, &["Accepted"])) {
            (None, _) => Verdict::Proven,
            (Some(ProofGap::Report), Some(refusal)) => Verdict::of_gap(&ProofGap::Gateway(reported(refusal))),
            (Some(gap), _) => Verdict::of_gap(&gap),
        }
    }

    /// How long a cluster may go without a route that it had.
    fn grace_for_routes(&self, member: Member<'_>) -> Duration {
        let is_out = lists(&self.state.out_of_dns, member.name());
        if is_out && !self.is_irreplaceable(member) { GRACE } else { GRACE_IN_DNS }
    }

    /// Checks the delivered routes of the gateway's own namespace that the cluster served before. A new route that does not
    /// work has its own status, and must not keep back the edits that follow.
    fn judge_delivered_routes(&self, member: Member<'a>) -> Verdict {
        let (Some(report), Some(delivery)) = (self.current_report(member), member.delivery) else {
            return Verdict::of_gap(&ProofGap::Report);
        };
        let excused: HashSet<&str> = baseline(member).unserved_routes.iter().map(String::as_str).collect();
        let added: HashSet<&String> = delivery.previous.iter().flat_map(|previous| &previous.lacks).collect();
        let (reports, mut verdict) = (RouteReports::of(Some(report)), Verdict::Proven);
        for copy in delivery.objects.iter().filter(|object| object.is_route() && !excused.contains("*")) {
            let Some((id, original)) = copy.id().zip(copy.original()) else { continue };
            let Some(fault) = reports.fault(&original) else { continue };
            let is_judged = original.key.namespace == delivery.gateway.namespace
                && !excused.contains(&*original.to_string())
                && !added.contains(&id.to_string());
            let why = ProofGap::of_route(&original, fault).to_string();
            match is_judged {
                // An application may be on its way, and so may another gateway's rollout of the same route.
                true if fault.is_pending() || fault.lacks_backend() || fault.reason == "Conflict" => {
                    verdict = Verdict::Waiting(why)
                }
                true => return Verdict::Faulty(why, self.grace_for_routes(member)),
                false => {}
            }
        }
        verdict
    }

    fn judge_routes(&self, member: Member<'a>) -> Verdict {
        let (Some(report), Some(rendered)) = (self.current_report(member), &member.target.rendered) else {
            return Verdict::of_gap(&ProofGap::Report);
        };
        let routes: HashMap<&str, i32> =
            report.listeners.iter().map(|it| (it.name.as_str(), it.attached_routes)).collect();
        let delivered: BTreeSet<&str> = rendered.listeners().map(|listener| listener.name.as_str()).collect();
        let is_out = lists(&self.state.out_of_dns, member.name());
        let (grace, spared) = (self.grace_for_routes(member), member.delivery.map_or(0, edited_routes));
        let mut verdict = Verdict::Proven;
        for BaselineListener { name, hostname, routes: had } in &baseline(member).listeners {
            let Some(had @ 1..) = *had else { continue };
            // A listener that is gone may have been renamed, or have left its host to another.
            let successors = rendered.listeners_of(hostname.as_deref()).iter().map(|listener| listener.name.as_str());
            let heirs: Vec<&str> = if delivered.contains(name.as_str()) { vec![name] } else { successors.collect() };
            match heirs.iter().map(|heir| routes.get(heir).copied().unwrap_or(0)).max() {
                None if self.is_lost_by_accident(member, name) => {
                    return Verdict::Faulty(
                        format!("its listener {name} is gone, with {}", counted(had as usize, "route")),
                        grace,
                    );
                }
                Some(0) => return Verdict::Faulty(format!("its listener {name} has lost every route"), grace),
                Some(has) if has.saturating_add(spared) < had && is_out => {
                    verdict =
                        Verdict::Waiting(format!("its listener {name} has {has} of the {had} routes that it had"));
                }
                _ => {}
            }
        }
        verdict
    }

    /// Whether a listener is gone although nobody took it out of the spec: the hub now refuses it, or the transform that
    /// added it no longer does.
    fn is_lost_by_accident(&self, member: Member<'_>, listener: &str) -> bool {
        match self.progress.listener(listener) {
            _ if self.state.undo => false,
            Some(checked) => !checked.is_accepted(),
            None => member.delivery.is_some_and(|delivery| {
                delivery.previous.as_ref().is_some_and(|previous| {
                    // The name of a ListenerSet's listener always has dots.
                    previous.generation == delivery.gateway.generation && !listener.contains('.')
                })
            }),
        }
    }

    fn is_irreplaceable(&self, member: Member<'_>) -> bool {
        let mut endpoints =
            self.progress.observed.records.values().flat_map(|record| &record.spec.endpoints).peekable();
        endpoints.peek().is_none()
            || endpoints.any(|endpoint| endpoint.cluster == *member.name() && endpoint.irreplaceable)
    }

    /// Checks the hosts whose probes the cluster passed before. With `since`, only a probe begun then counts.
    pub(super) fn judge_probes(&self, member: Member<'a>, since: Option<&String>) -> Verdict {
        let (baseline, target) = (baseline(member), member.target);
        for host in baseline.healthy_hosts.iter().filter(|host| !target.listeners_of(Some(host)).is_empty()) {
            let Some(record) = self.progress.record(host).map(|record| &record.spec) else { continue };
            let check = record.check.clone().unwrap_or_default();
            let own = || record.endpoints.iter().filter(|endpoint| endpoint.cluster == *member.name());
            let fresh = || own().filter(|endpoint| since.is_none() || endpoint.probed_since.as_ref() == since);
            let is_probed = check.path.is_some() || self.progress.plan.settings.default_probes;
            if !is_probed || own().next().is_none() || fresh().any(|endpoint| endpoint.healthy == Some(true)) {
                continue;
            }
            // A new address may belong to a load balancer that takes minutes to come up, so only the timeout fails it.
            return match fresh().find(|endpoint| endpoint.healthy == Some(false)) {
                Some(failed) => {
                    let why = ProofGap::Health(host.clone(), failed.message.clone()).to_string();
                    let is_known = baseline.addresses.contains(&failed.address) || since.is_none();
                    if is_known { Verdict::Faulty(why, time_to_recover(&check)) } else { Verdict::Waiting(why) }
                }
                None => Verdict::of_gap(&ProofGap::FirstProbe(host.clone())),
            };
        }
        Verdict::Proven
    }
}

/// How many delivered routes the revision edits or removes. Each may have left a listener on purpose.
fn edited_routes(delivery: &DeliverySpec) -> i32 {
    match &delivery.previous {
        Some(previous) => {
            previous.objects.iter().filter(|object| object.is_route()).count().try_into().unwrap_or(i32::MAX)
        }
        None if delivery.objects.iter().any(PackedObject::is_route) => i32::MAX,
        None => 0,
    }
}

/// How long an address that failed while its data plane changed over needs in order to be found healthy again.
fn time_to_recover(check: &HealthCheck) -> Duration {
    timing(check).map_or(GRACE, |(interval, timeout)| (interval * check.success_threshold + timeout).max(GRACE))
}
