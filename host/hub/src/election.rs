//! Leader election by Lease, among the replicas of one install.
//!
//! Each side goes by its own clock. The leader's term ends two thirds of the lease duration after it last *sent* a
//! renewal that succeeded. A standby takes over a whole duration after it last *saw* a renewal.
//!
//! Another install with our controller name has a Lease of the same name in its own namespace. The install with the
//! older Lease keeps the name, and the other stands back. Tenants may be able to create Leases too, so a Lease counts
//! only if its Namespace has a label, which takes the right to write Namespaces.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use pilotage_client::{Client, Deadline, Fence, NewEvent, Query, Update, Versions};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::Settings;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use crate::error::Error;
use crate::hub::Hub;
use crate::leadership::Role;
use crate::lease::{self, name_server_patience, renewal_period};

const RETRY_DELAY: Duration = Duration::from_millis(250);
const RELEASE_TIMEOUT: Duration = Duration::from_secs(5);

/// The Lease whose `holderIdentity` is the leader of the hub with these settings.
pub fn leader_lease(settings: &Settings) -> ObjectId {
    let name = format!("pilotage-hub-{}", settings.instance().id());
    ObjectId::new(Kind::Lease, Key::new(&settings.hub_namespace, name))
}

struct Candidate<'a> {
    hub: &'a Hub,
    /// This client is not behind the fence, since a standby has to write the Lease in order to lead.
    client: &'a Client,
    fence: &'a Fence,
    identity: &'a str,
    lease_id: ObjectId,
    lease_duration: Duration,
    lease_versions: Versions,
    namespace_versions: Versions,
    /// The Leases with our Lease's name, by namespace.
    leases: BTreeMap<String, Lease>,
    /// The Namespaces that are labelled as having an install with our controller name.
    install_namespaces: BTreeSet<String>,
    /// The last spec of our Lease. It is kept if the Lease is deleted, so the holder's term is still respected.
    spec: LeaseSpec,
    spec_changed_at: Instant,
    /// The `acquireTime` that this process last wrote.
    own_acquire_time: Option<MicroTime>,
    next_renewal: Instant,
    /// When the Lease of the install for which we stood back was found to be gone.
    other_install_gone_at: Option<Instant>,
}

/// Leads or stands by until `stop` completes, and then releases the Lease.
pub(crate) async fn run(hub: &Hub, client: &Client, lease_duration: Duration, stop: impl Future<Output = ()>) {
    let mut candidate = Candidate {
        hub,
        client,
        fence: &hub.context.leadership.fence,
        identity: &hub.context.leadership.identity,
        lease_id: leader_lease(&hub.context.settings),
        lease_duration,
        lease_versions: Versions::default(),
        namespace_versions: Versions::default(),
        leases: BTreeMap::new(),
        install_namespaces: BTreeSet::new(),
        spec: LeaseSpec::default(),
        spec_changed_at: Instant::now(),
        own_acquire_time: None,
        next_renewal: Instant::now(),
        other_install_gone_at: None,
    };
    tokio::select! {
        () = candidate.campaign() => {}
        () = stop => {}
    }
    hub.set_role(Role::ShuttingDown);
    if !matches!(timeout(RELEASE_TIMEOUT, candidate.release()).await, Ok(Ok(()))) {
        tracing::warn!("cannot release the Lease; a standby takes over when it has run out");
    }
}

impl Candidate<'_> {
    async fn campaign(&mut self) {
        let (sender, mut updates) = mpsc::channel(16);
        self.client.watch(Query::all(Kind::Lease).named(&self.lease_id.key.name), Kind::Lease, sender.clone());
        let namespaces = Query::all(Kind::Namespace).metadata().labelled(self.install_label());
        self.client.watch(namespaces, Kind::Namespace, sender);
        let step_timeout = self.lease_duration / 2;
        let (mut next_step, mut last_error) = (Instant::now(), String::new());
        loop {
            tokio::select! {
                Some((kind, update)) = updates.recv() => {
                    if kind == Kind::Lease { self.observe_lease(update) } else { self.observe_namespace(update) }
                }
                () = sleep_until(next_step) => {}
            }
            let result = match timeout(step_timeout, self.step()).await {
                Ok(result) => result,
                Err(_) => Err(Error::Other(format!("the API server gives no answer in {step_timeout:?}"))),
            };
            let delay = match result {
                Ok(delay) => {
                    last_error.clear();
                    delay
                }
                Err(error) => {
                    if error.to_string() != last_error {
                        last_error = error.to_string();
                        tracing::warn!(%error, "cannot hold the leader's Lease; trying again");
                    }
                    RETRY_DELAY
                }
            };
            next_step = Instant::now() + delay;
        }
    }

    /// The label on the Namespace of an install.
    fn install_label(&self) -> String {
        self.hub.context.instance.finalizer()
    }

    fn observe_namespace(&mut self, update: Update) {
        for (key, namespace) in self.namespace_versions.admit(update) {
            if namespace.is_some() {
                self.install_namespaces.insert(key.name);
            } else {
                self.install_namespaces.remove(&key.name);
            }
        }
    }

    fn observe_lease(&mut self, update: Update) {
        let name_server = self.hub.zones.name_server();
        if let (Some(server), Update::Lost) = (name_server, &update) {
            server.lose_leader();
        }
        for (key, object) in self.lease_versions.admit(update) {
            let Some(object) = object else {
                self.leases.remove(&key.namespace);
                continue;
            };
            let lease = lease::parse(&object);
            let spec = lease.spec.clone().unwrap_or_default();
            if key == self.lease_id.key && spec != self.spec {
                if let Some((server, renewed)) = name_server.zip(spec.renew_time.as_ref()) {
                    server.hear_leader(renewed.0, name_server_patience(self.lease_duration));
                }
                (self.spec, self.spec_changed_at) = (spec, Instant::now());
            }
            self.leases.insert(key.namespace, lease);
        }
    }

    fn own_lease(&self) -> Option<&Lease> {
        self.leases.get(&self.lease_id.key.namespace)
    }

    /// A new process trusts the identity alone, so that a restart resumes at once. A process that has led also compares
    /// the `acquireTime`, which tells it when another process with the same identity has taken over.
    fn is_holder(&self) -> bool {
        self.spec.holder_identity.as_deref() == Some(self.identity)
            && (self.own_acquire_time.is_none() || self.own_acquire_time == self.spec.acquire_time)
    }

    /// The namespace of another install whose Lease is older than ours.
    fn older_install(&self) -> Option<&String> {
        let own = &self.lease_id.key.namespace;
        let leases = self
            .leases
            .iter()
            .filter(|(namespace, _)| self.install_namespaces.contains(*namespace) || *namespace == own);
        let (oldest, _) = leases.min_by_key(|&(_, lease)| &lease.metadata.creation_timestamp)?;
        (oldest != own).then_some(oldest)
    }

    /// Does whatever is due, and returns the time until the next step.
    async fn step(&mut self) -> Result<Duration, Error> {
        if !self.lease_versions.is_listed() || !self.namespace_versions.is_listed() {
            return Ok(self.lease_duration);
        }
        if let Some(namespace) = self.older_install().cloned() {
            self.stand_back(&namespace).await;
            return Ok(self.lease_duration);
        }
        if matches!(self.hub.context.leadership.role(), Role::StandingBack(_)) {
            // The other install may still run after its Lease was deleted. It gets the time to make a new one.
            let gone_for = self.other_install_gone_at.get_or_insert_with(Instant::now).elapsed();
            if gone_for < self.lease_duration {
                return Ok(self.lease_duration - gone_for);
            }
        }
        if !self.is_holder() || !self.fence.is_in_term() {
            self.hub.set_role(Role::Standby);
        }
        let delay = self.time_until_next_write();
        if delay.is_zero() {
            self.acquire_or_renew().await?;
            self.label_namespace().await?;
        }
        Ok(delay)
    }

    /// For the leader, the time until its next renewal. For a standby, the time until the holder's Lease runs out.
    fn time_until_next_write(&self) -> Duration {
        if self.fence.is_in_term() && self.own_lease().is_some() {
            return self.next_renewal - Instant::now();
        }
        let has_holder = self.spec.holder_identity.as_ref().is_some_and(|holder| !holder.is_empty());
        if !has_holder || self.is_holder() {
            return Duration::ZERO;
        }
        let seconds = self.spec.lease_duration_seconds.and_then(|seconds| u64::try_from(seconds).ok());
        seconds.map_or(self.lease_duration, Duration::from_secs).saturating_sub(self.spec_changed_at.elapsed())
    }

    async fn stand_back(&mut self, other: &str) {
        let message = format!(
            "the install in the namespace {other} has the controller name {}, so this one stands back; give it another \
             --controller-name, or if that install is gone, delete the Lease {other}/{}",
            self.hub.context.settings.controller_name, self.lease_id.key.name
        );
        self.other_install_gone_at = None;
        if self.hub.set_role(Role::StandingBack(message.clone())) {
            let (object, message) = (&self.lease_id, &message);
            let event =
                NewEvent { object, uid: "", warning: true, reason: "ControllerNameInUse", message, dedup_key: "" };
            self.client.record_event(event).await;
        }
    }

    async fn label_namespace(&mut self) -> Result<(), Error> {
        if !self.install_namespaces.contains(&self.lease_id.key.namespace) {
            let patch = json!({"metadata": {"labels": {self.install_label(): "true"}}});
            let namespace = self.client.merge(&self.namespace_id(), &patch).await?;
            self.observe_namespace(Update::Written(namespace));
        }
        Ok(())
    }

    fn namespace_id(&self) -> ObjectId {
        ObjectId::new(Kind::Namespace, Key::global(&self.lease_id.key.namespace))
    }

    async fn acquire_or_renew(&mut self) -> Result<(), Error> {
        // Both times count from before the request is sent, because a standby may see the write before we see the
        // answer.
        let term_end = Deadline::after(self.lease_duration * 2 / 3);
        let next_renewal = Instant::now() + renewal_period(self.lease_duration);
        let now = MicroTime(Timestamp::now());
        let is_holder = self.is_holder();
        let kept_acquire_time = if is_holder { self.own_acquire_time.clone() } else { None };
        let is_unbroken = kept_acquire_time.is_some();
        let transitions = self.spec.lease_transitions.map_or(0, |count| count.saturating_add(i32::from(!is_holder)));
        let spec = LeaseSpec {
            holder_identity: Some(self.identity.to_owned()),
            lease_duration_seconds: Some(self.lease_duration.as_secs_f64().ceil() as i32),
            lease_transitions: Some(transitions),
            acquire_time: Some(kept_acquire_time.unwrap_or_else(|| now.clone())),
            renew_time: Some(now),
            ..LeaseSpec::default()
        };
        if self.try_write(json!(spec)).await? {
            (self.own_acquire_time, self.next_renewal) = (self.spec.acquire_time.clone(), next_renewal);
            if self.fence.is_in_term() {
                self.fence.extend(term_end);
            } else {
                self.hub.begin_term(term_end, is_unbroken);
            }
        }
        Ok(())
    }

    async fn release(&mut self) -> Result<(), Error> {
        while self.is_holder() && self.own_lease().is_some() {
            self.try_write(json!({"holderIdentity": null})).await?;
        }
        Ok(())
    }

    /// Merges `spec` into the Lease as it was last seen. If the Lease has changed since, reads it and returns false.
    async fn try_write(&mut self, spec: Value) -> Result<bool, Error> {
        let written = match self.own_lease() {
            Some(lease) => {
                let patch = json!({"metadata": {"resourceVersion": lease.metadata.resource_version}, "spec": spec});
                self.client.merge(&self.lease_id, &patch).await
            }
            None => self.client.create(&self.lease_id.manifest_with(json!({"spec": spec}))).await,
        };
        let is_written = written.is_ok();
        let current = match written {
            Ok(lease) => Some(lease),
            Err(error) if error.is_missing_namespace() => {
                self.client.create(&self.namespace_id().manifest()).await?;
                None
            }
            Err(error) if error.is_conflict() || error.is_not_found() => self.client.get(&self.lease_id).await?,
            Err(error) => return Err(error.into()),
        };
        if let Some(lease) = current {
            self.observe_lease(Update::Found(lease));
        } else {
            self.leases.remove(&self.lease_id.key.namespace);
        }
        Ok(is_written)
    }
}
