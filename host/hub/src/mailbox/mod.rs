//! Mailboxes: one namespace for each registration, which its agent alone can read.

pub(crate) mod registration;
mod withdrawals;

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_planner::fleet::Absence;
use serde_json::{Value, json};

use crate::gateway::until;
use crate::{Hub, Outcome};

/// How long the live agent of a deregistered cluster gets to take the gateways and keys out of it.
const CLOSING_TIME: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(crate) struct Mailboxes {
    by_name: HashMap<String, Mailbox>,
    /// The gateways that have something for a mailbox that is not open yet.
    awaited_by: HashMap<String, BTreeSet<Key>>,
}

#[derive(Clone, Default)]
struct Mailbox {
    namespace: Option<Phase>,
    /// A digest of what it remembers of its cluster.
    remembers: String,
    missing_since: Option<Timestamp>,
    binding: Option<Value>,
    lease: Option<Lease>,
    closing_since: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Active,
    Terminating,
}

#[derive(Clone)]
struct Lease {
    resource_version: String,
    renewed: Value,
    /// When this hub saw the last renewal, by its own clock: the agent's may be wrong.
    heard: Instant,
    silent: bool,
    occupied: bool,
    closing: bool,
    /// What the agent asks about, and what it has been told.
    undelivered: Option<String>,
    withdrawn: Option<String>,
}

fn namespace(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Namespace, Key::global(mailbox))
}

fn lease_of(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT))
}

impl Mailboxes {
    /// Whether a mailbox can be written to. If not, `gateway` is reconciled once it can.
    pub(crate) fn is_open_for(&mut self, mailbox: &str, gateway: &Key) -> bool {
        let is_open = self.by_name.get(mailbox).is_some_and(|mailbox| mailbox.namespace == Some(Phase::Active));
        if !is_open {
            self.awaited_by.entry(mailbox.to_owned()).or_default().insert(gateway.clone());
        }
        is_open
    }

    pub(crate) fn is_silent(&self, mailbox: &str) -> bool {
        self.by_name.get(mailbox).and_then(|mailbox| mailbox.lease.as_ref()).is_some_and(|lease| lease.silent)
    }

    /// Silence counts only while we are listening.
    pub(crate) fn restart_clocks(&mut self) {
        self.by_name
            .values_mut()
            .filter_map(|mailbox| mailbox.lease.as_mut())
            .for_each(|lease| lease.heard = Instant::now());
    }

    /// Takes in one of our Namespaces, RoleBindings or Leases. Returns what to reconcile.
    pub(crate) fn set(&mut self, id: &ObjectId, object: Option<&Value>) -> Vec<ObjectId> {
        let name = if id.kind == Kind::Namespace { &id.key.name } else { &id.key.namespace };
        if (id.kind != Kind::Namespace && id.key.name != names::AGENT)
            || (object.is_none() && !self.by_name.contains_key(name))
        {
            return Vec::new();
        }
        let mailbox = self.by_name.entry(name.clone()).or_default();
        let mut affected = vec![namespace(name)];
        match id.kind {
            Kind::Namespace => {
                // The label alone must not make a namespace one that the hub may delete.
                let object = object.filter(|_| names::is_mailbox(name));
                let is_active = |object: &Value| object["metadata"]["deletionTimestamp"].is_null();
                mailbox.namespace =
                    object.map(|object| if is_active(object) { Phase::Active } else { Phase::Terminating });
                let annotation =
                    |name: &str| object.and_then(|object| object["metadata"]["annotations"][name].as_str());
                mailbox.remembers = names::digest(
                    [names::SOURCE, names::REGISTRATION].map(|name| annotation(name).unwrap_or_default()),
                );
                mailbox.missing_since = annotation(names::MISSING_SINCE).and_then(|text| text.parse().ok());
                let waiting = self.awaited_by.remove(name).into_iter().flatten();
                affected.extend(waiting.map(|gateway| ObjectId::new(Kind::Gateway, gateway)));
            }
            Kind::RoleBinding => mailbox.binding = object.cloned(),
            _ => {
                let last = mailbox.lease.take();
                mailbox.lease = object.map(|lease| {
                    let (metadata, renewed) = (&lease["metadata"], lease["spec"]["renewTime"].clone());
                    Lease {
                        resource_version: metadata["resourceVersion"].as_str().unwrap_or_default().to_owned(),
                        heard: last.filter(|last| last.renewed == renewed).map_or_else(Instant::now, |last| last.heard),
                        silent: metadata["annotations"][names::SILENT].is_string(),
                        occupied: metadata["annotations"][names::OCCUPIED].is_string(),
                        closing: metadata["annotations"][names::CLOSING].is_string(),
                        renewed,
                        undelivered: metadata["annotations"][names::UNDELIVERED].as_str().map(str::to_owned),
                        withdrawn: metadata["annotations"][names::WITHDRAWN].as_str().map(str::to_owned),
                    }
                });
            }
        }
        if mailbox.namespace.is_none() && mailbox.binding.is_none() && mailbox.lease.is_none() {
            self.by_name.remove(name);
        }
        affected
    }
}

pub(crate) async fn reconcile(hub: &Hub, id: &ObjectId) -> Outcome {
    let name = &id.key.name;
    let (mailbox, cluster, is_listening) = {
        let state = hub.state.lock();
        let mailbox = state.mailboxes.by_name.get(name).cloned().unwrap_or_default();
        (mailbox, state.catalog.cluster_of_mailbox(name).cloned(), state.is_live(Kind::Lease))
    };
    match (cluster, mailbox.namespace) {
        (_, Some(Phase::Terminating)) | (None, None) => Ok(None),
        (None, Some(Phase::Active)) => close(hub, id, &mailbox).await,
        (Some(cluster), None) if hub.state.lock().catalog.unseen_refusal(&cluster).is_some() => Ok(None),
        (Some(cluster), _) => {
            let grace_left = open(hub, id, &cluster, &mailbox).await?;
            match mailbox.lease {
                None => Ok(None),
                Some(_) if grace_left == Some(Duration::ZERO) => mark_closing(hub, name, true).await,
                Some(lease) if lease.closing => mark_closing(hub, name, false).await,
                Some(lease) => {
                    let asked = withdrawals::answer(hub, name, &cluster, &lease).await?;
                    let judged =
                        if lease.silent { None } else { judge(hub, name, &cluster, &lease, is_listening).await? };
                    Ok([grace_left, asked, judged].into_iter().flatten().min())
                }
            }
        }
    }
}

/// Returns how long the mailbox has left, if its cluster's Secret is missing.
async fn open(hub: &Hub, id: &ObjectId, cluster: &Key, mailbox: &Mailbox) -> Outcome {
    let name = &id.key.name;
    if let Some(mailbox) = hub.state.lock().mailboxes.by_name.get_mut(name) {
        mailbox.closing_since = None;
    }
    let (snapshot, is_missing) = {
        let catalog = &hub.state.lock().catalog;
        if catalog.cluster_of_mailbox(name) != Some(cluster) {
            return Ok(None);
        }
        (catalog.snapshot_of(cluster), catalog.registrations()[cluster].is_absent(Absence::Missing))
    };
    let since = is_missing.then(|| mailbox.missing_since.unwrap_or_else(Timestamp::now));
    let remembers = names::digest([cluster.to_string(), snapshot.clone().unwrap_or_default()]);
    let mut annotations =
        json!({names::SOURCE: cluster.to_string(), names::REGISTRATION: snapshot, names::MISSING_SINCE: since});
    if mailbox.namespace.is_none() {
        let mut manifest = hub.manifest(id);
        annotations.as_object_mut().into_iter().for_each(|all| all.retain(|_, value| !value.is_null()));
        manifest["metadata"]["annotations"] = annotations;
        hub.write(id, &manifest).await?;
        tracing::info!(%cluster, mailbox = name, "opened");
    } else if (&remembers, since) != (&mailbox.remembers, mailbox.missing_since) {
        hub.annotate(id, annotations).await?;
    }
    if mailbox.lease.is_none() {
        // The hub makes the Lease because leave to create one cannot be narrowed to one name.
        hub.write(&lease_of(name), &hub.manifest(&lease_of(name))).await?;
    }
    let binding_id = ObjectId::new(Kind::RoleBinding, Key::new(name, names::AGENT));
    let subjects = json!([{"kind": "ServiceAccount", "namespace": cluster.namespace, "name": name}]);
    let (role, mut stored) = (&hub.options.agent_role, mailbox.binding.as_ref().unwrap_or(&Value::Null));
    // A binding's role cannot be changed.
    if stored.is_object() && stored["roleRef"]["name"] != *role {
        hub.remove(&binding_id, Cause::Replaced).await?;
        stored = &Value::Null;
    }
    if stored["subjects"] != subjects {
        let mut binding = hub.manifest(&binding_id);
        binding["metadata"]["resourceVersion"] = stored["metadata"]["resourceVersion"].clone();
        binding["roleRef"] = json!({"apiGroup": Kind::ClusterRole.group(), "kind": "ClusterRole", "name": role});
        binding["subjects"] = subjects;
        hub.write(&binding_id, &binding).await?;
    }
    Ok(since.map(|since| until(since.saturating_add(hub.options.deregistration_grace).unwrap_or(Timestamp::MAX))))
}

/// Marks the Lease of an agent that has been silent for a whole period, so that the verdict survives a restart.
async fn judge(hub: &Hub, mailbox: &str, cluster: &Key, lease: &Lease, is_listening: bool) -> Outcome {
    let period = hub.options.lease_period;
    if !is_listening || lease.heard.elapsed() < period {
        return Ok(Some(if is_listening { period.saturating_sub(lease.heard.elapsed()) } else { period }));
    }
    tracing::warn!(%cluster, "its agent is silent; it takes no new gateways");
    let id = lease_of(mailbox);
    let patch =
        json!({"metadata": {"resourceVersion": lease.resource_version, "annotations": {names::SILENT: "true"}}});
    hub.record(&id, hub.client.merge(&id, &patch).await).map(|()| None)
}

/// The answer goes into the cache, which brings the mailbox's next turn.
async fn mark_closing(hub: &Hub, mailbox: &str, is_closing: bool) -> Outcome {
    hub.annotate(&lease_of(mailbox), json!({names::CLOSING: is_closing.then_some("true")})).await.map(|()| None)
}

/// The gateways take their Deliveries out by themselves. An agent prunes nothing once its mailbox is
/// terminating, so a live one gets a moment first.
async fn close(hub: &Hub, id: &ObjectId, mailbox: &Mailbox) -> Outcome {
    // Both marks are on one object, so either we see that the agent is occupied, or it sees this.
    if mailbox.lease.as_ref().is_some_and(|lease| !lease.closing) {
        return mark_closing(hub, &id.key.name, true).await;
    }
    let since = {
        let mut state = hub.state.lock();
        let mailbox = state.mailboxes.by_name.get_mut(&id.key.name);
        mailbox.map_or_else(Instant::now, |mailbox| *mailbox.closing_since.get_or_insert_with(Instant::now))
    };
    let left = CLOSING_TIME.saturating_sub(since.elapsed());
    if !left.is_zero() && mailbox.lease.as_ref().is_some_and(|lease| lease.occupied && !lease.silent) {
        return Ok(Some(left));
    }
    hub.remove(id, Cause::ClusterRemoved).await.map(|()| None)
}
