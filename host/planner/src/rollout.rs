//! A plan set against what the clusters report. This runs no tenant code, so a report costs no decision.

use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use pilotage_crds::{
    ChosenCluster, ClusterState, Condition, ConditionStatus, DNSRecord, DeliveryStatus, Endpoint, GatewayPlacement,
    GatewayPlacementSpec, Key, Withheld,
};

use crate::catalog::Observed;
use crate::fleet::Absence;
use crate::gateway::{Listener, Readiness};
use crate::plan::{DEFAULT_WEIGHT, Plan, Target};
use crate::render::TLS;
use crate::{Attached, auth};

/// How far a plan has come.
pub struct Rollout<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) observed: &'a Observed,
    draining: Vec<&'a Target>,
    awaited: Vec<&'a Target>,
    /// The AuthPolicies that its clusters have to enforce.
    pub(crate) auth: Vec<&'a Attached>,
    /// Whether the clusters that leave have to stay, for the added ones or because only they enforce those.
    is_awaiting: bool,
}

impl<'a> Rollout<'a> {
    /// Make before break: the clusters that leave keep the gateway until the added ones serve it and
    /// are in DNS. They then leave DNS, and lose the gateway once no resolver can still have them.
    pub fn new(plan: &'a Plan, observed: &'a Observed) -> Self {
        // Files need not include Deliveries. On a hub, a cluster has nothing to keep unless it has one, or the last
        // decision or DNS says that it had.
        let has_it = |target: &&Target| {
            let name = &target.cluster.name;
            let is_named = |last: &GatewayPlacement| {
                last.spec.draining.contains(name)
                    || last
                        .status
                        .iter()
                        .flat_map(|it| &it.clusters)
                        .any(|it| it.name == *name && it.state == ClusterState::Programmed)
            };
            plan.settings.offline
                || observed.deliveries.contains_key(&target.cluster.mailbox)
                || observed.placement.as_deref().is_some_and(is_named)
                || observed.records.values().any(|record| leads_to(record, name, observed.now))
        };
        let draining = plan.leaving.iter().filter(has_it).collect();
        let auth = auth::required(plan, observed);
        let mut rollout = Self { plan, observed, draining, awaited: Vec::new(), auth, is_awaiting: false };
        if rollout.outgoing().next().is_some() {
            let awaited = plan.chosen.iter().filter(|target| plan.awaited.contains(&target.cluster.name));
            let is_ready = |it: &Target| {
                rollout.serves(it) && rollout.enforces(it) && rollout.serves_sets(it) && rollout.has_taken_over(it)
            };
            rollout.awaited = awaited.filter(|target| !is_ready(target)).collect();
        }
        let lacks_auth = !plan.chosen.is_empty() && !plan.chosen.iter().any(|it| rollout.enforces(it));
        let is_awaiting =
            !rollout.awaited.is_empty() || (lacks_auth && rollout.outgoing().any(|it| rollout.enforces(it)));
        rollout.is_awaiting = is_awaiting;
        rollout.draining.retain(|target| {
            (is_awaiting && !plan.evicted.contains(&target.index))
                || observed.records.values().any(|record| leads_to(record, &target.cluster.name, observed.now))
        });
        rollout
    }

    /// Whether an added cluster serves the listeners of sets that a leaving one does. One that works nowhere
    /// must not keep the gateway from moving.
    fn serves_sets(&self, target: &Target) -> bool {
        let served = |report: Option<&'a DeliveryStatus>| {
            let listeners = report.into_iter().flat_map(|report| &report.listeners);
            listeners.filter(|it| is_programmed(&it.conditions)).map(|it| &it.name)
        };
        let before: HashSet<_> = self.outgoing().flat_map(|leaving| served(self.last_report(leaving))).collect();
        let now: HashSet<_> = served(self.report(target)).collect();
        let mut due = self.plan.listeners().iter().filter(|it| it.is_from_set() && target.has_listener(it));
        due.all(|listener| now.contains(&listener.name) || !before.contains(&listener.name))
    }

    /// Whether an added cluster is published for every host that leads to a leaving one, or else is
    /// fit to be and a rule keeps it in reserve.
    fn has_taken_over(&self, target: &Target) -> bool {
        let is_draining = |name: &String| self.draining.binary_search_by(|it| it.cluster.name.cmp(name)).is_ok();
        self.observed.records.values().all(|record| {
            let published = record.status.as_ref().map_or(&[][..], |status| &status.published);
            let mut own = record
                .spec
                .endpoints
                .iter()
                .filter(|it| it.cluster == target.cluster.name && it.healthy != Some(false));
            let is_in = |endpoint: &Endpoint| match endpoint.withheld {
                None => published.contains(&endpoint.cluster),
                Some(withheld) => withheld == Withheld::Standby && !published.iter().all(is_draining),
            };
            let is_full = record.spec.endpoints.len() >= self.plan.settings.max_endpoints;
            let is_needed =
                published.iter().any(is_draining) && !target.listeners_of(Some(&record.spec.host)).is_empty();
            !is_needed || is_full || own.any(is_in)
        })
    }

    /// The draining clusters that DNS may still lead to, since their replacements are not there yet.
    pub(crate) fn still_in_dns(&self) -> impl Iterator<Item = &'a Target> {
        self.outgoing().filter(|_| self.is_awaiting)
    }

    /// The draining clusters that wait for replacements, if there are any.
    fn outgoing(&self) -> impl Iterator<Item = &'a Target> {
        self.draining.iter().copied().filter(|target| !self.plan.evicted.contains(&target.index))
    }

    /// When the next draining cluster can have left every resolver's cache.
    pub fn next_expiry(&self) -> Option<Timestamp> {
        let statuses = self
            .observed
            .records
            .values()
            .filter_map(|record| record.status.as_ref())
            .filter(|_| !self.draining.is_empty());
        let times =
            statuses.flat_map(|status| &status.withdrawn).filter_map(|withdrawal| withdrawal.cached_until.parse().ok());
        times.filter(|time| *time > self.observed.now).min()
    }

    /// Whether every listener of this host that needs a certificate has one.
    pub(crate) fn has_certificate(&self, host: &str) -> bool {
        let mut listeners =
            self.plan.listeners().iter().filter(|it| it.is_accepted() && it.hostname.as_deref() == Some(host));
        listeners.all(|it| {
            it.readiness == Readiness::Ready || (self.observed.certificates_supposed && it.readiness != Readiness::Held)
        })
    }

    /// The plan.
    pub fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// The clusters that are no longer chosen but still have the gateway, by name.
    pub fn draining(&self) -> &[&'a Target] {
        &self.draining
    }

    /// Every cluster that should have the gateway now.
    pub fn targets(&self) -> impl Iterator<Item = &'a Target> {
        self.plan.chosen.iter().chain(self.draining.iter().copied())
    }

    /// The decision, to be stored.
    pub fn decision(&self) -> GatewayPlacementSpec {
        let names = |targets: &[&Target]| targets.iter().map(|target| target.cluster.name.clone()).collect();
        let chosen = |target: &Target| ChosenCluster {
            name: target.cluster.name.clone(),
            score: target.score,
            weight: Some(target.weight).filter(|weight| *weight != DEFAULT_WEIGHT),
        };
        GatewayPlacementSpec {
            gateway_class_name: self.plan.gateway.class_name().to_owned(),
            clusters: self.plan.chosen.iter().map(chosen).collect(),
            draining: names(&self.draining),
            awaited: names(&self.awaited),
            certificates: self.plan.certificates.clone(),
            followed: self.plan.followed.clone(),
            hosts: match self.plan.gateway.refusal() {
                Some(_) => self.plan.last_hosts.clone(),
                None => self.plan.hosts.ours().map(|(host, _)| host.clone()).collect(),
            },
            names: self.plan.names_on(self.targets()),
            secrets: self.secrets(),
            decided_by: self.plan.decided_by.clone(),
        }
    }

    /// The Secrets whose keys its clusters have. One without a parcel may have any that it had before.
    fn secrets(&self) -> Vec<String> {
        let copies = self.targets().filter_map(|target| target.parcel.as_ref()).flat_map(|parcel| &parcel.secrets);
        let keys: BTreeSet<&Key> = copies.filter(|copy| copy.kind == TLS).map(|copy| &copy.key).collect();
        let is_unknown = self.targets().any(|target| target.parcel.is_none() && !target.is_barred);
        let before = self.observed.placement.iter().filter(|_| is_unknown).flat_map(|last| last.spec.secrets.clone());
        let secrets: BTreeSet<String> = keys.into_iter().map(Key::to_string).chain(before).collect();
        secrets.into_iter().collect()
    }

    /// What a cluster last reported, of whichever version.
    pub(crate) fn last_report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        self.observed.deliveries.get(&target.cluster.mailbox)?.status.as_ref()
    }

    /// What a cluster reports of the gateway's present generation.
    pub(crate) fn report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        let delivery = self.observed.deliveries.get(&target.cluster.mailbox)?;
        let is_current = |status: &&DeliveryStatus| {
            status.observed_generation == delivery.metadata.generation.unwrap_or_default()
                && delivery.spec.gateway.generation == self.plan.gateway.generation
        };
        delivery.status.as_ref().filter(is_current)
    }

    pub(crate) fn condition(&self, target: &Target, kind: &str) -> Option<&'a Condition> {
        Condition::find(&self.report(target)?.conditions, kind)
    }

    /// Whether the cluster's data plane has said that it serves the gateway's present generation.
    pub(crate) fn serves(&self, target: &Target) -> bool {
        let Some(report) = self.report(target) else { return false };
        if is_programmed(&report.conditions) {
            return true;
        }
        // Some data planes withhold the Gateway's condition over one bad listener, and serve the rest.
        // That counts when the bad ones are those that the hub knows to be bad everywhere, or a set's.
        let own = self.plan.own_listeners();
        let (sound, faulty): (Vec<_>, Vec<_>) = own.iter().partition(|listener| listener.fault().is_none());
        let is_served = |listener: &Listener| {
            report.listeners.iter().any(|it| it.name == listener.name && is_programmed(&it.conditions))
        };
        let is_settled = faulty.iter().all(|listener| listener.readiness != Readiness::BeingIssued);
        let is_sets_fault =
            || self.plan.listeners()[own.len()..].iter().any(|it| target.has_listener(it) && !is_served(it));
        is_settled && !sound.is_empty() && sound.into_iter().all(is_served) && (!faulty.is_empty() || is_sets_fault())
    }

    /// The first thing that the cluster reports as wrong, rather than as under way.
    pub(crate) fn complaint(&self, target: &Target) -> Option<&'a Condition> {
        let kinds = if self.serves(target) { &["Applied"][..] } else { &["Applied", "Programmed", "Accepted"] };
        let mut conditions = kinds.iter().filter_map(|kind| self.condition(target, kind));
        conditions.find(|condition| condition.status == ConditionStatus::False && condition.reason != "Pending")
    }

    pub(crate) fn state(&self, target: &Target) -> ClusterState {
        match self.complaint(target) {
            _ if target.cluster.absence == Some(Absence::Missing) => ClusterState::Missing,
            _ if target.is_held() => ClusterState::Held,
            _ if !target.cluster.ready => ClusterState::Unreachable,
            Some(complaint) if complaint.reason == "Conflict" => ClusterState::Conflict,
            Some(complaint) if complaint.reason != "AddressNotAssigned" => ClusterState::Failed,
            _ if self.serves(target) => ClusterState::Programmed,
            _ => ClusterState::Pending,
        }
    }
}

pub(crate) fn is_programmed(conditions: &[Condition]) -> bool {
    Condition::find(conditions, "Programmed").is_some_and(Condition::holds)
}

/// Whether a client could still be sent to this cluster by this record.
fn leads_to(record: &DNSRecord, cluster: &String, now: Timestamp) -> bool {
    let is_cached = |until: &str| until.parse::<Timestamp>().is_ok_and(|until| until > now);
    record.spec.endpoints.iter().any(|endpoint| endpoint.cluster == *cluster && endpoint.weight > 0)
        || record.status.as_ref().is_some_and(|status| {
            status.published.contains(cluster)
                || status.withdrawn.iter().any(|it| it.cluster == *cluster && is_cached(&it.cached_until))
        })
}
