//! Compares a plan with what the clusters report: which are proven, and which still drain.
//!
//! No tenant code runs here, so a new report needs no new plan.

mod auth;
mod decision;
mod proof;
mod replacement;
mod rollout;
mod routes;
mod wait;

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::{
    ClusterState, Condition, ConditionStatus, DNSRecord, DeliveryStatus, GatewayPlacement, ListenerReport,
    TroubledCluster, names,
};

pub(crate) use self::proof::ProofGap;
use self::proof::{ADDRESS_NOT_ASSIGNED, NO_RESOURCES};
pub use self::rollout::PlannedStage;
use self::rollout::RolloutProgress;
pub(crate) use self::routes::RouteReports;
use self::routes::UnservedRoutes;
use self::wait::Handover;
use crate::attached::Attached;
use crate::catalog::Observed;
use crate::fleet::{Absence, Cluster};
use crate::plan::Plan;
use crate::stages::listeners::{CertificateState, CheckedListener};
use crate::stages::targets::{Kept, Target};
use crate::time;

/// How far the clusters have come with a plan.
pub struct Progress<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) observed: &'a Observed,
    draining: Vec<&'a Target>,
    awaited: Vec<&'a Target>,
    /// The AuthPolicies that every cluster has to enforce.
    pub(crate) auth: Vec<&'a Attached>,
    /// The chosen clusters that cannot take over yet, each with the reason. While there are any, the leaving clusters
    /// stay in DNS.
    pub(crate) gaps: Vec<(&'a Target, ProofGap)>,
    pub(crate) wait_name: Option<String>,
    handover: Handover<'a>,
    /// The next state of the rollout, which the decision stores.
    pub(crate) rollout: RolloutProgress,
    /// The clusters that fail the gateway, or were replaced.
    troubled: Vec<TroubledCluster>,
    /// Indexes of the listeners by name and of the records by host, since a gateway can have thousands.
    listeners: OnceLock<HashMap<&'a str, &'a CheckedListener>>,
    records: OnceLock<HashMap<&'a str, &'a DNSRecord>>,
    /// What the clusters last reported about the listeners, by mailbox and listener.
    listener_reports: OnceLock<HashMap<(&'a str, &'a str), &'a ListenerReport>>,
    uncertified_hosts: OnceLock<HashSet<&'a str>>,
    unserved_routes: OnceLock<UnservedRoutes<'a>>,
    partly_served: ByCluster,
    serving: ByCluster,
    is_enforced_anywhere: OnceLock<bool>,
}

/// Remembers an answer for each cluster. Finding one takes a pass over the listeners, and every listener asks.
#[derive(Default)]
struct ByCluster(Mutex<HashMap<u32, bool>>);

impl ByCluster {
    fn get_or_insert(&self, target: &Target, find: impl FnOnce() -> bool) -> bool {
        *self.0.lock().entry(target.index).or_insert_with(find)
    }
}

impl<'a> Progress<'a> {
    /// Works out the drains, by the rule of make before break. A leaving cluster stays in DNS until every added
    /// cluster, and some cluster for each host, is proven and published. It then leaves DNS, and loses the gateway once
    /// no resolver can still have its address.
    pub fn new(plan: &'a Plan, observed: &'a Observed) -> Self {
        // A cluster has nothing to drain unless it has a Delivery, or the last decision or DNS shows that it had one.
        let draining =
            plan.targets.leaving.iter().filter(|target| has_had_gateway(&target.cluster, observed)).collect();
        let auth = auth::required_policies(plan, observed);
        let (awaited, gaps, wait_name, handover, rollout, troubled, listeners, records) = Default::default();
        let mut progress = Self {
            plan,
            observed,
            draining,
            awaited,
            auth,
            gaps,
            wait_name,
            handover,
            rollout,
            troubled,
            listeners,
            records,
            listener_reports: OnceLock::new(),
            uncertified_hosts: OnceLock::new(),
            unserved_routes: OnceLock::new(),
            partly_served: ByCluster::default(),
            serving: ByCluster::default(),
            is_enforced_anywhere: OnceLock::new(),
        };
        if progress.outgoing().next().is_some() {
            progress.handover = Handover::of(&progress);
            progress.wait_name = Some(progress.name_wait());
            progress.find_gaps();
        }
        let is_awaiting = !progress.gaps.is_empty();
        progress.draining.retain(|target| {
            (is_awaiting && !plan.placement.evicted.contains(&target.index))
                || observed.records.values().any(|record| leads_to(record, &target.cluster.name, observed.now))
        });
        progress.rollout = rollout::advance(&progress);
        progress.troubled = progress.find_troubled();
        progress
    }

    /// Finds what the leaving clusters wait for. The annotation `pilotage.dev/promote` ends every wait but one for an
    /// AuthPolicy.
    fn find_gaps(&mut self) {
        let (plan, is_promoted) =
            (self.plan, self.plan.gateway.annotation(names::PROMOTE) == self.wait_name.as_deref());
        let unenforcing = || {
            plan.targets.chosen.iter().filter(|target| !self.enforces(target)).map(|target| (target, ProofGap::Auth))
        };
        let mut gaps = match is_promoted {
            true => unenforcing()
                .filter(|(target, _)| plan.placement.moves.awaited.contains(&target.cluster.name))
                .collect(),
            false => self.added_cluster_gaps(),
        };
        let awaited = gaps.iter().map(|(target, _)| *target).collect();
        if gaps.is_empty() && !is_promoted {
            gaps = self.unserved_host_gaps();
        }
        // The gateway never moves from a cluster that enforces its AuthPolicies to clusters of which none does.
        if gaps.is_empty()
            && unenforcing().count() == plan.targets.chosen.len()
            && self.outgoing().any(|target| self.enforces(target))
        {
            gaps = unenforcing().collect();
        }
        (self.awaited, self.gaps) = (awaited, gaps);
    }

    pub(crate) fn handover(&self) -> &Handover<'a> {
        &self.handover
    }

    /// The hub's check of a delivered listener. A listener that a transform added has none.
    pub(crate) fn listener(&self, name: &str) -> Option<&'a CheckedListener> {
        let index = || self.plan.listeners().iter().map(|listener| (listener.name.as_str(), listener)).collect();
        self.listeners.get_or_init(index).get(name).copied()
    }

    pub(crate) fn record(&self, host: &str) -> Option<&'a DNSRecord> {
        let index =
            || self.observed.records.values().rev().map(|record| (record.spec.host.as_str(), &**record)).collect();
        self.records.get_or_init(index).get(host).copied()
    }

    /// The draining clusters that stay in DNS, because their replacements are not ready.
    pub(crate) fn still_in_dns(&self) -> impl Iterator<Item = &'a Target> {
        (!self.gaps.is_empty()).then(|| self.outgoing()).into_iter().flatten()
    }

    /// The draining clusters that wait for replacements. An evicted cluster does not wait.
    pub(crate) fn outgoing(&self) -> impl Iterator<Item = &'a Target> {
        self.draining.iter().copied().filter(|target| !self.plan.placement.evicted.contains(&target.index))
    }

    /// The next time at which the gateway has to be looked at again although nothing has changed: an address expires from
    /// resolvers' caches or has settled, a rollout's wait ends, or a cluster is due to be replaced.
    pub fn next_expiry(&self) -> Option<Timestamp> {
        let awaits_caches = !self.draining.is_empty()
            || self.targets().any(|target| target.cluster.is_drained() || self.is_out_for_rollout(target));
        let records = awaits_caches.then(|| self.observed.records.values()).into_iter().flatten();
        let withdrawals = records.filter_map(|record| record.status.as_ref()).flat_map(|status| &status.withdrawn);
        let times = withdrawals.filter_map(|withdrawal| withdrawal.cached_until.parse().ok());
        let endpoints = self.observed.records.values().flat_map(|record| &record.spec.endpoints);
        let settled =
            endpoints.filter_map(|endpoint| Some(time::after(endpoint.settling_since.as_ref()?, time::SETTLE_TIME)));
        times
            .chain(settled)
            .chain(self.rollout.wake)
            .chain(self.replacement_times())
            .filter(|time| *time > self.observed.now)
            .min()
    }

    /// Whether every listener of this host that needs a certificate has one.
    pub(crate) fn has_certificate(&self, host: &str) -> bool {
        let is_certified = |listener: &CheckedListener| {
            listener.certificate_state == CertificateState::Ready
                || (self.observed.certificates_supposed && listener.certificate_state != CertificateState::Held)
        };
        let index = || {
            let accepted = self.plan.listeners().iter().filter(|listener| listener.is_accepted());
            accepted
                .filter(|listener| !is_certified(listener))
                .filter_map(|listener| listener.hostname.as_deref())
                .collect()
        };
        !self.uncertified_hosts.get_or_init(index).contains(host)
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
        self.plan.targets.chosen.iter().chain(self.draining.iter().copied())
    }

    /// A cluster's last report, whichever version of the gateway it is about.
    pub(crate) fn last_report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        self.observed.deliveries.get(&target.cluster.mailbox)?.status.as_ref()
    }

    /// What a cluster's last report says about a listener.
    pub(crate) fn listener_report(&self, target: &Target, listener: &str) -> Option<&'a ListenerReport> {
        let index = || {
            let mut index = HashMap::new();
            for (mailbox, delivery) in &self.observed.deliveries {
                for report in delivery.status.iter().flat_map(|status| &status.listeners) {
                    index.entry((mailbox.as_str(), report.name.as_str())).or_insert(report);
                }
            }
            index
        };
        self.listener_reports.get_or_init(index).get(&(target.cluster.mailbox.as_str(), listener)).copied()
    }

    /// A cluster's report, if it is about the Gateway's current generation.
    pub(crate) fn report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        self.report_of(target, self.plan.gateway.generation)
    }

    /// A cluster's report, if it is about the current Delivery and that was made from this generation of the Gateway.
    pub(crate) fn report_of(&self, target: &Target, generation: i64) -> Option<&'a DeliveryStatus> {
        let delivery = self.observed.deliveries.get(&target.cluster.mailbox)?;
        let is_current = |status: &&DeliveryStatus| {
            status.observed_generation == delivery.metadata.generation.unwrap_or_default()
                && delivery.spec.gateway.generation == generation
        };
        delivery.status.as_ref().filter(is_current)
    }

    pub(crate) fn condition(&self, target: &Target, kind: &str) -> Option<&'a Condition> {
        Condition::find(&self.report(target)?.conditions, kind)
    }

    /// Whether the cluster's data plane has reported that it serves the Gateway's current generation.
    pub(crate) fn serves(&self, target: &Target) -> bool {
        if target.kept == Some(Kept::Waiting) {
            return false;
        }
        let Some(report) = self.report(target) else { return false };
        // A data plane may withhold the Gateway's condition because of one bad listener. The conditions of the other
        // listeners then decide.
        let is_settled = || {
            self.plan
                .listeners
                .of_gateway()
                .iter()
                .all(|listener| listener.certificate_state != CertificateState::BeingIssued)
        };
        let serves_every_host =
            || self.gateway_hosts(target).into_iter().all(|host| self.data_plane_gap(target, host).is_none());
        is_programmed(&report.conditions) || self.serving.get_or_insert(target, || is_settled() && serves_every_host())
    }

    /// Whether any cluster enforces the gateway's AuthPolicies.
    pub(crate) fn is_enforced_anywhere(&self) -> bool {
        *self.is_enforced_anywhere.get_or_init(|| self.targets().any(|target| self.enforces(target)))
    }

    /// The first condition that the cluster reports as failed, rather than as pending.
    pub(crate) fn failure(&self, target: &Target) -> Option<&'a Condition> {
        let kinds = if self.serves(target) { &["Applied"][..] } else { &["Applied", "Programmed", "Accepted"] };
        let mut conditions = kinds.iter().filter_map(|kind| self.condition(target, kind));
        conditions.find(|condition| {
            condition.status == ConditionStatus::False
                && !["Pending", NO_RESOURCES].contains(&condition.reason.as_str())
        })
    }

    /// The first thing that keeps a cluster from being proven for one of the Gateway's own hosts.
    pub(crate) fn first_gap(&self, target: &Target) -> Option<ProofGap> {
        self.gateway_hosts(target).into_iter().find_map(|host| self.gap(target, host))
    }

    /// Sums a cluster up in one word. The arms are in order of precedence.
    pub(crate) fn state(&self, target: &Target) -> ClusterState {
        match (self.failure(target), self.first_gap(target)) {
            _ if target.cluster.absence == Some(Absence::Missing) => ClusterState::Missing,
            (_, Some(ProofGap::Health(..))) => ClusterState::Unhealthy,
            _ if target.is_held() => ClusterState::Held,
            _ if !target.cluster.ready => ClusterState::Unreachable,
            (Some(failure), _) if failure.reason == "Conflict" => ClusterState::Conflict,
            (Some(failure), _) if failure.reason != ADDRESS_NOT_ASSIGNED => ClusterState::Failed,
            (_, None | Some(ProofGap::FirstProbe(_) | ProofGap::Auth)) if self.serves(target) => {
                ClusterState::Programmed
            }
            _ => ClusterState::Pending,
        }
    }
}

fn has_had_gateway(cluster: &Cluster, observed: &Observed) -> bool {
    let was_serving = |last: &GatewayPlacement| {
        let mut reports = last.status.iter().flat_map(|status| &status.clusters);
        last.spec.draining.contains(&cluster.name)
            || reports.any(|report| report.name == cluster.name && report.state == ClusterState::Programmed)
    };
    observed.has_gateway(cluster)
        || observed.placement.as_deref().is_some_and(was_serving)
        || observed.records.values().any(|record| leads_to(record, &cluster.name, observed.now))
}

pub(crate) fn is_programmed(conditions: &[Condition]) -> bool {
    Condition::find(conditions, "Programmed").is_some_and(Condition::is_true)
}

/// Whether a client could still be sent to this cluster by this record.
pub(crate) fn leads_to(record: &DNSRecord, cluster: &String, now: Timestamp) -> bool {
    let is_cached = |until: &str| until.parse::<Timestamp>().is_ok_and(|until| until > now);
    record.spec.endpoints.iter().any(|endpoint| endpoint.cluster == *cluster && endpoint.weight > 0)
        || record.status.as_ref().is_some_and(|status| {
            status.published.contains(cluster)
                || status
                    .withdrawn
                    .iter()
                    .any(|withdrawal| withdrawal.cluster == *cluster && is_cached(&withdrawal.cached_until))
        })
}
