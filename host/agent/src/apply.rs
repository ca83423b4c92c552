//! Makes one object in the cluster what the hub wants, if it is ours to change.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use pilotage_client::{Client, Error};
use pilotage_crds::{Key, Kind, ObjectId, ObjectState, names};
use serde_json::{Value, json};

use crate::ownership::{Marks, Standing};
use crate::wanted::Claim;

/// How soon to look again at an object that is in the way, or that the cluster refused. Neither is watched.
pub(crate) const RETRY: Duration = Duration::from_secs(3);

/// What became of one object.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) state: ObjectState,
    pub(crate) message: String,
    /// Whether a Gateway that names it has to wait, lest it serve without its key or with another's.
    pub(crate) blocks: bool,
}

impl Outcome {
    pub(crate) fn applied() -> Self {
        Self { state: ObjectState::Applied, message: String::new(), blocks: false }
    }

    pub(crate) fn blocking(state: ObjectState, message: impl Into<String>) -> Self {
        Self { state, message: message.into(), blocks: true }
    }

    pub(crate) fn rival() -> Self {
        Self::blocking(
            ObjectState::Conflict,
            "it belongs to another gateway or hub; rename one, or map them to different namespaces",
        )
    }
}

pub(crate) struct Applier<'a> {
    cluster: &'a Client,
    /// The digest that we last wrote, and of what the cluster made of it. Defaults and webhooks can
    /// make the two differ, and writing again would change nothing.
    settled: HashMap<ObjectId, (String, String)>,
    setbacks: HashMap<ObjectId, (String, Instant, Outcome)>,
    /// The mailboxes that we have taken each object from. One that takes it back is still alive.
    inherited: HashSet<(ObjectId, String)>,
}

/// The field that holds what an object is for.
fn content_field(kind: Kind) -> &'static str {
    if matches!(kind, Kind::Secret | Kind::ConfigMap) { "data" } else { "spec" }
}

fn fingerprint(kind: Kind, live: &Value) -> String {
    let metadata = &live["metadata"];
    names::digest(
        [&metadata["uid"], &metadata["labels"], &metadata["annotations"], &live[content_field(kind)]]
            .map(Value::to_string),
    )
}

/// The object with its data and our marks, and its digest.
fn manifest(claim: &Claim<'_>, marks: &Marks) -> (Value, String) {
    let mut manifest = claim.object.clone();
    if let Some(data) = claim.data {
        manifest["data"] = data.clone();
    }
    let mut set = |section: &str, key: &str, value: &str| {
        let section = &mut manifest["metadata"][section];
        if !section.is_object() {
            *section = json!({});
        }
        section[key] = json!(value);
    };
    set("labels", names::INSTANCE, marks.instance.id());
    set("labels", names::MAILBOX, &marks.mailbox_uid);
    let digest = names::digest([claim.object.to_string(), json!(claim.data).to_string(), marks.mailbox_uid.clone()]);
    set("annotations", names::DIGEST, &digest);
    (manifest, digest)
}

fn is_in_place(kind: Kind, manifest: &Value, live: &Value) -> bool {
    let has_all = |section: &str| {
        let mut wanted = manifest["metadata"][section].as_object().into_iter().flatten();
        wanted.all(|(key, value)| live["metadata"][section][key] == *value)
    };
    has_all("labels") && has_all("annotations") && manifest[content_field(kind)] == live[content_field(kind)]
}

impl<'a> Applier<'a> {
    pub(crate) fn new(cluster: &'a Client) -> Self {
        Self { cluster, settled: HashMap::new(), setbacks: HashMap::new(), inherited: HashSet::new() }
    }

    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&ObjectId) -> bool) {
        self.settled.retain(|id, _| is_wanted(id));
        self.setbacks.retain(|id, _| is_wanted(id));
        self.inherited.retain(|(id, _)| is_wanted(id));
    }

    /// Applies the first of `claims`. Also returns the object as it was stored, if it was written.
    pub(crate) async fn sync(
        &mut self,
        id: &ObjectId,
        claims: &[Claim<'_>],
        known: Option<&Value>,
        marks: &Marks,
    ) -> (Outcome, Option<Value>) {
        if id.kind == Kind::Secret && claims[0].data.is_none() {
            return (Outcome::blocking(ObjectState::Pending, "its data has not reached the mailbox yet"), None);
        }
        let (manifest, digest) = manifest(&claims[0], marks);
        if let Some((_, _, outcome)) =
            self.setbacks.get(id).filter(|(tried, when, _)| *tried == digest && when.elapsed() < RETRY)
        {
            return (outcome.clone(), None);
        }
        let (outcome, written) = match self.write(id, claims, known, marks, manifest, &digest).await {
            Ok(Ok(written)) => (Outcome::applied(), written),
            Ok(Err(outcome)) => (outcome, None),
            // The watch is about to bring the version that beat us to it.
            Err(error) if error.is_conflict() => {
                return (Outcome::blocking(ObjectState::Pending, "it changed while it was being written"), None);
            }
            Err(error) => (Outcome::blocking(ObjectState::Failed, error.to_string()), None),
        };
        if let Some(written) = &written {
            tracing::info!(object = %id, "applied");
            self.settled.insert(id.clone(), (digest.clone(), fingerprint(id.kind, written)));
        }
        let last = self.setbacks.remove(id);
        if outcome.state != ObjectState::Applied {
            if last.is_none_or(|(_, _, last)| last.message != outcome.message) {
                tracing::warn!(object = %id, why = outcome.message, "not applied");
            }
            self.setbacks.insert(id.clone(), (digest, Instant::now(), outcome.clone()));
        }
        (outcome, written)
    }

    async fn write(
        &mut self,
        id: &ObjectId,
        claims: &[Claim<'_>],
        known: Option<&Value>,
        marks: &Marks,
        mut manifest: Value,
        digest: &str,
    ) -> Result<Result<Option<Value>, Outcome>, Error> {
        // Only marked objects are watched, so one that is not known may still be there.
        let fetched = if known.is_none() { self.cluster.get(id).await? } else { None };
        let Some(live) = known.or(fetched.as_ref()) else {
            return self.create(id, &manifest).await.map(|created| Ok(Some(created)));
        };

        let standing = marks.standing(live, claims);
        match &standing {
            Standing::Rival => return Ok(Err(Outcome::rival())),
            Standing::Inherited(uid) if self.inherited.contains(&(id.clone(), uid.clone())) => {
                return Ok(Err(Outcome::rival()));
            }
            Standing::Foreign => {
                let gateway = claims[0].delivery.spec.gateway.key();
                let message = format!(
                    "it exists, and Pilotage did not make it; to hand it over, annotate it {}={gateway}",
                    names::ADOPT
                );
                return Ok(Err(Outcome { blocks: false, ..Outcome::blocking(ObjectState::Conflict, message) }));
            }
            _ if live["metadata"]["deletionTimestamp"].is_string() => {
                return Ok(Err(Outcome::blocking(
                    ObjectState::Pending,
                    "it is being deleted, and will then be made again",
                )));
            }
            Standing::Ours | Standing::Inherited(_) | Standing::Offered => {}
        }
        let is_settled = |(wrote, got): &(String, String)| wrote == digest && *got == fingerprint(id.kind, live);
        if is_in_place(id.kind, &manifest, live) || self.settled.get(id).is_some_and(is_settled) {
            return Ok(Ok(None));
        }

        // Each write is guarded by the version on which the standing was judged.
        let mut version = live["metadata"]["resourceVersion"].clone();
        let content = content_field(id.kind);
        if manifest[content] != live[content] && marks.others_have_set(live, content) {
            // In one step, so that a hand-made listener and ours are never there side by side, or both absent.
            let replaced =
                self.cluster.set_field(id, version.as_str().unwrap_or_default(), content, &manifest[content]).await?;
            version = replaced["metadata"]["resourceVersion"].clone();
        }
        manifest["metadata"]["resourceVersion"] = version;
        let written = self.cluster.apply(&manifest, true).await?;
        if let Standing::Inherited(uid) = standing {
            self.inherited.insert((id.clone(), uid));
        }
        Ok(Ok(Some(written)))
    }

    /// Without force, so that an object that has appeared in the meantime is a conflict.
    async fn create(&self, id: &ObjectId, manifest: &Value) -> Result<Value, Error> {
        match self.cluster.apply(manifest, false).await {
            Err(error) if error.is_missing_namespace() => {
                // It is never deleted again, because users keep their routes in it.
                match self
                    .cluster
                    .create(&ObjectId::new(Kind::Namespace, Key::global(&id.key.namespace)).manifest())
                    .await
                {
                    Err(error) if !error.is_conflict() => Err(error),
                    _ => self.cluster.apply(manifest, false).await,
                }
            }
            created => created,
        }
    }
}
