//! Applies one delivered object, provided that the agent may change what is in its place.
//!
//! The applier remembers what it wrote and what failed, so that a pass over unchanged objects makes no request.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Instant;

use pilotage_client::Error;
use pilotage_crds::{Key, Kind, ObjectId, PackedObject, names};
use pilotage_model::json::entries;
use pilotage_model::{GatewaySpec, ManifestExt};
use serde_json::{Value, json};

use super::claims::{Claim, Claims};
use super::limitador::{self, StorageUpdate};
use super::live_object::{LiveObject, fingerprint};
use super::namespaces;
use super::ownership::{Marks, Ownership};
use crate::apply_result::{ApplyResult, RETRY_DELAY, retry_delay};
use crate::cluster_api::ClusterApi;
use crate::field_manager::overwrite;
use crate::kinds;
use crate::manifest::ObjectExt;

pub(super) struct Applier<C> {
    cluster: C,
    last_applied: HashMap<ObjectId, LastApplied>,
    failures: HashMap<ObjectId, Failure>,
    /// The objects that were taken over from another mailbox, each with that mailbox's UID. If that mailbox takes an
    /// object back, its agent is still running, and this agent gives way so that the two do not alternate for ever.
    taken_over: HashSet<(ObjectId, String)>,
    /// The time at which each kind was last found to have no CRD.
    missing_crds: HashMap<Kind, Instant>,
}

/// Defaults and mutating webhooks can make a stored object differ from its manifest. While neither of these digests
/// changes, writing the object again would achieve nothing.
struct LastApplied {
    /// The result of [`input_digest`].
    input_digest: String,
    /// The [`fingerprint`] of the stored object.
    fingerprint: String,
}

struct Failure {
    input_digest: String,
    time: Instant,
    result: ApplyResult,
}

/// One try at applying one object. Tries run concurrently, and [`Applier::record`] then stores each of them.
pub(super) enum Attempt {
    /// The object is not applied, and there is nothing to remember about that.
    Skipped(ApplyResult),
    /// The object is as it should be. `fingerprint` is `None` if there is no new one to remember.
    Applied {
        input_digest: String,
        fingerprint: Option<String>,
        written: Option<Written>,
    },
    Failed {
        input_digest: String,
        result: ApplyResult,
        is_crd_missing: bool,
    },
}

pub(super) struct Written {
    /// The object as the API server stored it.
    object: Value,
    /// The UID of the mailbox that the object was taken over from.
    previous_mailbox: Option<String>,
}

enum WriteResult {
    Unchanged,
    Written(Written),
    /// The agent may not change the object that is in the cluster.
    Blocked(ApplyResult),
}

impl WriteResult {
    fn written(object: Value) -> Self {
        Self::Written(Written { object, previous_mailbox: None })
    }
}

impl<C: ClusterApi> Applier<C> {
    pub(super) fn new(cluster: C) -> Self {
        Self {
            cluster,
            last_applied: HashMap::new(),
            failures: HashMap::new(),
            taken_over: HashSet::new(),
            missing_crds: HashMap::new(),
        }
    }

    /// Forgets the objects that no Delivery asks for.
    pub(super) fn retain(&mut self, is_wanted: impl Fn(&ObjectId) -> bool) {
        self.last_applied.retain(|id, _| is_wanted(id));
        self.failures.retain(|id, _| is_wanted(id));
        self.taken_over.retain(|(id, _)| is_wanted(id));
    }

    /// Asks the API server whether the object exists, whoever owns it.
    pub(super) async fn exists(&self, id: &ObjectId) -> Result<bool, Error> {
        Ok(self.cluster.get(id).await?.is_some())
    }

    /// Applies the winning claim. `cached` is the object in the cluster, if the cache has it.
    pub(super) async fn attempt(
        &self,
        id: &ObjectId,
        claims: &Claims<'_>,
        cached: Option<&LiveObject>,
        marks: &Marks,
    ) -> Attempt {
        let kept_data = cached.and_then(|live| data_to_keep(id, claims.winner(), live, marks));
        let secret_data = claims.winner().secret_data.or(kept_data.as_ref());
        let claim = &Claim { secret_data, object: claims.manifest(), ..*claims.winner() };
        if let Some(result) = self.unmet_precondition(id, claim, cached, marks) {
            return Attempt::Skipped(result);
        }
        let input_digest = input_digest(claim, marks);
        // A Limitador's fingerprint does not show who has set its storage, so that kind is checked in every pass.
        if id.kind != Kind::Limitador && cached.is_some_and(|live| self.is_up_to_date(id, &input_digest, live)) {
            return Attempt::Applied { input_digest, fingerprint: None, written: None };
        }
        if let Some(failure) = self.failures.get(id)
            && failure.input_digest == input_digest
            && failure.time.elapsed() < retry_delay(self.failures.len())
        {
            return Attempt::Skipped(failure.result.clone());
        }
        let write_result = match cached {
            Some(live) if id.kind == Kind::Limitador => self.write_limitador(id, claim, live, marks).await,
            _ => self.write(id, marked_manifest(claim, marks), claims, cached, marks).await,
        };
        match write_result {
            Ok(WriteResult::Unchanged) => {
                let fingerprint = cached.map(|live| live.fingerprint.clone());
                Attempt::Applied { input_digest, fingerprint, written: None }
            }
            Ok(WriteResult::Written(written)) => {
                let fingerprint = Some(fingerprint(id.kind, &written.object));
                Attempt::Applied { input_digest, fingerprint, written: Some(written) }
            }
            Ok(WriteResult::Blocked(result)) => Attempt::Failed { input_digest, result, is_crd_missing: false },
            // The watch is about to deliver the newer version, and the pass that follows must not be delayed.
            Err(error) if error.is_conflict() => {
                Attempt::Skipped(ApplyResult::pending("it changed while it was being written"))
            }
            Err(error) if cached.is_none() && error.is_not_found() && !error.is_missing_namespace() => {
                Attempt::Failed { input_digest, result: ApplyResult::missing_crd(id.kind), is_crd_missing: true }
            }
            Err(error) => Attempt::Failed { input_digest, result: refusal(id.kind, &error), is_crd_missing: false },
        }
    }

    /// Stores an attempt. Returns its result, and the stored object if the attempt wrote one.
    pub(super) fn record(&mut self, id: &ObjectId, attempt: Attempt) -> (ApplyResult, Option<PackedObject>) {
        match attempt {
            Attempt::Skipped(result) => (result, None),
            Attempt::Applied { input_digest, fingerprint, written } => {
                self.failures.remove(id);
                if let Some(fingerprint) = fingerprint {
                    self.last_applied.insert(id.clone(), LastApplied { input_digest, fingerprint });
                }
                let Some(written) = written else { return (ApplyResult::applied(), None) };
                tracing::info!(object = %id, "applied");
                if let Some(mailbox_uid) = written.previous_mailbox {
                    self.taken_over.insert((id.clone(), mailbox_uid));
                }
                (ApplyResult::applied(), Some(PackedObject::of(&written.object)))
            }
            Attempt::Failed { input_digest, result, is_crd_missing } => {
                if is_crd_missing {
                    self.missing_crds.insert(id.kind, Instant::now());
                }
                let failure = Failure { input_digest, time: Instant::now(), result: result.clone() };
                let previous = self.failures.insert(id.clone(), failure);
                if previous.is_none_or(|previous| previous.result.message != result.message) {
                    tracing::warn!(object = %id, why = result.message, "not applied");
                }
                (result, None)
            }
        }
    }

    /// Returns why the object cannot be applied, if that is clear without a request.
    fn unmet_precondition(
        &self,
        id: &ObjectId,
        claim: &Claim<'_>,
        cached: Option<&LiveObject>,
        marks: &Marks,
    ) -> Option<ApplyResult> {
        if marks.is_hub_original(id, claim.object.source()) {
            return Some(ApplyResult::conflict(
                "this cluster is the hub's, so this is the original; give the GatewayClass a downstreamNamespace, such \
                 as {namespace}-edge",
            ));
        }
        if id.kind == Kind::Secret && claim.secret_data.is_none() {
            return Some(ApplyResult::missing_secret_data());
        }
        if cached.is_none() && self.missing_crds.get(&id.kind).is_some_and(|time| time.elapsed() < RETRY_DELAY) {
            return Some(ApplyResult::missing_crd(id.kind));
        }
        None
    }

    fn is_up_to_date(&self, id: &ObjectId, input_digest: &str, live: &LiveObject) -> bool {
        let Some(last) = self.last_applied.get(id) else { return false };
        last.input_digest == input_digest && last.fingerprint == live.fingerprint && !live.is_deleting
    }

    async fn write_limitador(
        &self,
        id: &ObjectId,
        claim: &Claim<'_>,
        live: &LiveObject,
        marks: &Marks,
    ) -> Result<WriteResult, Error> {
        let delivered = claim.object.unpack();
        Ok(match limitador::set_storage(&self.cluster, &marks.agent_manager, id, live, &delivered).await? {
            StorageUpdate::Unchanged => WriteResult::Unchanged,
            StorageUpdate::Written(object) => WriteResult::written(object),
            StorageUpdate::SetByOthers => WriteResult::Blocked(ApplyResult::conflict(
                "someone else has set its spec.storage; to share the counters, remove that",
            )),
        })
    }

    async fn write(
        &self,
        id: &ObjectId,
        manifest: Value,
        claims: &Claims<'_>,
        cached: Option<&LiveObject>,
        marks: &Marks,
    ) -> Result<WriteResult, Error> {
        let tenant = claims.winner().tenant();
        if let Some(refusal) = self.closed_namespace(id, claims.winner()).await? {
            return Ok(WriteResult::Blocked(refusal));
        }
        // Only labelled objects are watched, so an object that the cache lacks may still exist.
        let fetched = match cached {
            Some(_) => None,
            None => self.cluster.get(id).await?.map(|object| LiveObject::new(id.kind, object)),
        };
        let Some(live) = cached.or(fetched.as_ref()) else {
            if let Some(refusal) = self.missing_class(&manifest, None).await? {
                return Ok(WriteResult::Blocked(refusal));
            }
            return self.create(id, &manifest, tenant).await.map(WriteResult::written);
        };

        let gateways: Vec<Key> = claims.iter().map(|claim| claim.delivery.gateway_key()).collect();
        let previous_mailbox = match marks.ownership(live, claims.winner().object.source(), &gateways) {
            Ownership::Ours | Ownership::Offered => None,
            Ownership::OtherMailbox(uid) if !self.taken_over.contains(&(id.clone(), uid.clone())) => Some(uid),
            Ownership::OtherMailbox(_) | Ownership::OtherGateway => {
                return Ok(WriteResult::Blocked(ApplyResult::owned_by_other_gateway()));
            }
            Ownership::Foreign => return Ok(WriteResult::Blocked(foreign_object(id, claims))),
        };
        if live.is_deleting {
            return Ok(WriteResult::Blocked(ApplyResult::pending("it is being deleted, and will then be made again")));
        }
        let current = live.unpack();
        if matches_manifest(id.kind, &current, &manifest) {
            return Ok(WriteResult::Unchanged);
        }
        if let Some(refusal) = self.missing_class(&manifest, Some(&current)).await? {
            return Ok(WriteResult::Blocked(refusal));
        }
        let manager = marks.instance.field_manager();
        let object = overwrite(&self.cluster, &manager, id, &current, &live.managed_fields, manifest).await?;
        Ok(WriteResult::Written(Written { object, previous_mailbox }))
    }

    /// On a shared cluster, refuses a route or a grant for a backend in a namespace that is not its tenant's.
    pub(super) async fn closed_namespace(
        &self,
        id: &ObjectId,
        claim: &Claim<'_>,
    ) -> Result<Option<ApplyResult>, Error> {
        let is_guarded =
            claim.delivery.is_for_shared_cluster() && (id.kind.is_route() || claim.object.is_backend_grant());
        let (namespace, tenant) = (&id.key.namespace, claim.tenant());
        if !is_guarded || namespaces::is_open_to(&self.cluster, namespace, tenant).await? {
            return Ok(None);
        }
        Ok(Some(ApplyResult::conflict(format!(
            "the agent did not make the namespace {namespace} for this tenant; have the cluster's admin annotate it {}={tenant}",
            names::ADOPT
        ))))
    }

    /// Refuses a Gateway that names a class which the cluster lacks. No controller would ever report on it, and the
    /// controller of its `current` class would stop serving it.
    async fn missing_class(&self, manifest: &Value, current: Option<&Value>) -> Result<Option<ApplyResult>, Error> {
        let class = GatewaySpec::of(manifest).class_name();
        let is_new = manifest.kind_name() == Kind::Gateway.name()
            && current.is_none_or(|current| GatewaySpec::of(current).class_name() != class);
        let Some(class) = class.filter(|_| is_new) else { return Ok(None) };
        match self.cluster.get(&ObjectId::new(Kind::GatewayClass, Key::global(class))).await {
            Ok(None) => Ok(Some(ApplyResult::failed(format!(
                "this cluster has no GatewayClass {class}; install its data plane, or correct downstreamClass"
            )))),
            // An agent whose role lacks the right to look leaves the verdict to the rollout's timeout.
            Err(error) if !error.is_denied() => Err(error),
            Ok(Some(_)) | Err(_) => Ok(None),
        }
    }

    /// Creates the object, and its namespace if need be. The apply is not forced, so that it conflicts with an object
    /// that has appeared in the meantime.
    async fn create(&self, id: &ObjectId, manifest: &Value, tenant: &str) -> Result<Value, Error> {
        match self.cluster.apply(manifest, false).await {
            Err(error) if error.is_missing_namespace() => {}
            result => return result,
        }
        namespaces::create(&self.cluster, &id.key.namespace, tenant).await?;
        self.cluster.apply(manifest, false).await
    }
}

/// Returns a digest of everything that [`marked_manifest`] depends on and that can change while the agent runs.
fn input_digest(claim: &Claim<'_>, marks: &Marks) -> String {
    names::digest([claim.object.json(), &json!(claim.secret_data).to_string(), &marks.mailbox_uid])
}

/// Returns the delivered object with the agent's marks, and with its data if it is a Secret.
fn marked_manifest(claim: &Claim<'_>, marks: &Marks) -> Value {
    let mut manifest = claim.object.unpack();
    // `matches_manifest` ignores surplus labels and annotations, so this digest is what reveals that one must go. It
    // covers only their keys, because Istio copies it into the Pod template, where every change restarts the proxies.
    let key_digests = [manifest.labels(), manifest.annotations()]
        .map(|map| names::digest(entries(map).map(|(key, _)| key).collect::<BTreeSet<_>>()));
    if let Some(data) = claim.secret_data {
        *manifest.content_mut(Kind::Secret) = data.clone();
    }
    marks.add_to(&mut manifest);
    manifest.set_annotation(names::DIGEST, &names::digest(key_digests));
    manifest
}

/// Whether the object has the manifest's content, labels and annotations. Others may add labels and annotations.
fn matches_manifest(kind: Kind, object: &Value, manifest: &Value) -> bool {
    let contains_all = |actual: &Value, wanted: &Value| entries(wanted).all(|(key, value)| actual[key] == *value);
    contains_all(object.labels(), manifest.labels())
        && contains_all(object.annotations(), manifest.annotations())
        && object.content(kind) == manifest.content(kind)
}

/// Returns the result for an object that Pilotage did not make. A Gateway may use such an object in place of the
/// delivered one, unless it is a Secret and a Delivery forbids that.
fn foreign_object(id: &ObjectId, claims: &Claims<'_>) -> ApplyResult {
    let gateway = claims.winner().delivery.gateway_key();
    let message =
        format!("it exists, and Pilotage did not make it; to hand it over, annotate it {}={gateway}", names::ADOPT);
    let blocks_dependents =
        id.kind == Kind::Secret && claims.iter().any(|claim| claim.delivery.resource.spec.delivered_secrets_only);
    ApplyResult { blocks_dependents, ..ApplyResult::conflict(message) }
}

fn refusal(kind: Kind, error: &Error) -> ApplyResult {
    let hint = if error.is_denied() && !kinds::is_core(kind) {
        "; if the agent lacks the right, run `pilotage cluster register` again"
    } else {
        ""
    };
    ApplyResult::refused(kind, format!("{error}{hint}"))
}

/// Returns the data of the cluster's own copy of a Secret, if the mailbox has none. The hub does not copy a key that it
/// has lost or found unfit, so a mailbox that is made again may never get one.
fn data_to_keep(id: &ObjectId, claim: &Claim<'_>, live: &LiveObject, marks: &Marks) -> Option<Value> {
    let source = claim.object.source();
    let is_our_copy = || {
        live.source.as_ref() == source
            && matches!(marks.ownership(live, source, &[]), Ownership::Ours | Ownership::OtherMailbox(_))
    };
    (id.kind == Kind::Secret && claim.secret_data.is_none() && is_our_copy())
        .then(|| live.unpack().content(id.kind).clone())
}
