//! A plan set against what the clusters report. This runs no tenant code, so a report costs no decision.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use jiff::Timestamp;
use pilotage_crds::{
    ChosenCluster, ClusterState, Condition, ConditionStatus, DNSRecord, DeliveryStatus, GatewayPlacement,
    GatewayPlacementSpec, Key, names,
};

use crate::catalog::Observed;
use crate::fleet::Absence;
use crate::gateway::{Listener, Readiness};
use crate::plan::{DEFAULT_WEIGHT, Plan, Target};
use crate::proof::{ADDRESS_NOT_ASSIGNED, Lack, NO_RESOURCES};
use crate::render::TLS;
use crate::wait::Succession;
use crate::{Attached, auth};

/// How far a plan has come.
pub struct Rollout<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) observed: &'a Observed,
    draining: Vec<&'a Target>,
    awaited: Vec<&'a Target>,
    /// The AuthPolicies that its clusters have to enforce.
    pub(crate) auth: Vec<&'a Attached>,
    /// What keeps the clusters that leave in DNS: the chosen ones that cannot take over yet.
    pub(crate) lacks: Vec<(&'a Target, Lack)>,
    pub(crate) wait_name: Option<String>,
    succession: Succession<'a>,
    /// The plan's listeners by name, and the records by host. A gateway can have thousands.
    listeners: OnceLock<HashMap<&'a str, &'a Listener>>,
    records: OnceLock<HashMap<&'a str, &'a DNSRecord>>,
}

impl<'a> Rollout<'a> {
    /// Make before break: the clusters that leave keep the gateway until the added ones, and one for each host,
    /// are proven and in DNS. They then leave DNS, and lose the gateway once no resolver can still have them.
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
        let (awaited, lacks, wait_name, succession, listeners, records) = Default::default();
        let mut rollout =
            Self { plan, observed, draining, awaited, auth, lacks, wait_name, succession, listeners, records };
        if rollout.outgoing().next().is_some() {
            rollout.succession = Succession::of(&rollout);
            rollout.wait_name = Some(rollout.name_wait());
            rollout.find_lacks();
        }
        let is_awaiting = !rollout.lacks.is_empty();
        rollout.draining.retain(|target| {
            (is_awaiting && !plan.evicted.contains(&target.index))
                || observed.records.values().any(|record| leads_to(record, &target.cluster.name, observed.now))
        });
        rollout
    }

    fn find_lacks(&mut self) {
        let (plan, is_promoted) =
            (self.plan, self.plan.gateway.annotation(names::PROMOTE) == self.wait_name.as_deref());
        let unenforcing = || plan.chosen.iter().filter(|target| !self.enforces(target)).map(|it| (it, Lack::Auth));
        let mut lacks = match is_promoted {
            true => unenforcing().filter(|(target, _)| plan.awaited.contains(&target.cluster.name)).collect(),
            false => self.unready(),
        };
        let awaited = lacks.iter().map(|(target, _)| *target).collect();
        if lacks.is_empty() && !is_promoted {
            lacks = self.stranded();
        }
        if lacks.is_empty() && unenforcing().count() == plan.chosen.len() && self.outgoing().any(|it| self.enforces(it))
        {
            lacks = unenforcing().collect();
        }
        (self.awaited, self.lacks) = (awaited, lacks);
    }

    pub(crate) fn succession(&self) -> &Succession<'a> {
        &self.succession
    }

    /// What the hub makes of a delivered listener, unless a transform has added it.
    pub(crate) fn listener(&self, name: &str) -> Option<&'a Listener> {
        let index = || self.plan.listeners().iter().map(|listener| (listener.name.as_str(), listener)).collect();
        self.listeners.get_or_init(index).get(name).copied()
    }

    pub(crate) fn record(&self, host: &str) -> Option<&'a DNSRecord> {
        let index =
            || self.observed.records.values().rev().map(|record| (record.spec.host.as_str(), &**record)).collect();
        self.records.get_or_init(index).get(host).copied()
    }

    /// The draining clusters that DNS may still lead to, since their replacements are not there yet.
    pub(crate) fn still_in_dns(&self) -> impl Iterator<Item = &'a Target> {
        self.outgoing().filter(|_| !self.lacks.is_empty())
    }

    /// The draining clusters that wait for replacements, if there are any.
    pub(crate) fn outgoing(&self) -> impl Iterator<Item = &'a Target> {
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
            wait: self.wait_name.clone().filter(|_| !self.draining.is_empty()),
            keys: self.plan.keys.clone(),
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
        self.report_of(target, self.plan.gateway.generation)
    }

    /// What it reports of its present Delivery, if that was made from this generation.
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

    /// Whether the cluster's data plane has said that it serves the gateway's present generation.
    pub(crate) fn serves(&self, target: &Target) -> bool {
        let Some(report) = self.report(target) else { return false };
        // Where the data plane withholds its word over a bad listener, its word on the others has to do.
        let is_settled =
            || self.plan.own_listeners().iter().all(|listener| listener.readiness != Readiness::BeingIssued);
        is_programmed(&report.conditions)
            || (is_settled()
                && self.own_hosts(target).into_iter().all(|host| self.lack_in_data_plane(target, host).is_none()))
    }

    /// The first thing that the cluster reports as wrong, rather than as under way.
    pub(crate) fn complaint(&self, target: &Target) -> Option<&'a Condition> {
        let kinds = if self.serves(target) { &["Applied"][..] } else { &["Applied", "Programmed", "Accepted"] };
        let mut conditions = kinds.iter().filter_map(|kind| self.condition(target, kind));
        conditions.find(|condition| {
            condition.status == ConditionStatus::False
                && !["Pending", NO_RESOURCES].contains(&condition.reason.as_str())
        })
    }

    /// The first thing that a cluster lacks for any of the Gateway's own hosts.
    pub(crate) fn first_lack(&self, target: &Target) -> Option<Lack> {
        self.own_hosts(target).into_iter().find_map(|host| self.lack(target, host))
    }

    pub(crate) fn state(&self, target: &Target) -> ClusterState {
        match (self.complaint(target), self.first_lack(target)) {
            _ if target.cluster.absence == Some(Absence::Missing) => ClusterState::Missing,
            (_, Some(Lack::Health(..))) => ClusterState::Unhealthy,
            _ if target.is_held() => ClusterState::Held,
            _ if !target.cluster.ready => ClusterState::Unreachable,
            (Some(complaint), _) if complaint.reason == "Conflict" => ClusterState::Conflict,
            (Some(complaint), _) if complaint.reason != ADDRESS_NOT_ASSIGNED => ClusterState::Failed,
            (_, None | Some(Lack::FirstProbe(_) | Lack::Auth)) if self.serves(target) => ClusterState::Programmed,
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
