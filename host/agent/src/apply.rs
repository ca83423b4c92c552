//! Makes one object in the cluster what the hub wants, if it is ours to change.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Instant;

use pilotage_client::{Client, Error};
use pilotage_crds::{Key, Kind, ObjectId, ObjectState, PackedObject, names};
use serde_json::{Value, json};

use crate::live::{Live, fingerprint};
use crate::outcome::{Outcome, RETRY, retry_pause};
use crate::ownership::{APPLIED_BY, Author, Marks, Standing, content_field, overwrite};
use crate::wanted::Claim;
use crate::{CORE_KINDS, counters};

pub(crate) struct Applier<'a> {
    cluster: &'a Client,
    author: &'a Author,
    /// The digest that we last wrote, and of what the cluster made of it. Defaults and webhooks can
    /// make the two differ, and writing again would change nothing.
    settled: HashMap<ObjectId, (String, String)>,
    setbacks: HashMap<ObjectId, (String, Instant, Outcome)>,
    /// The mailboxes that we have taken each object from. One that takes it back is still alive.
    inherited: HashSet<(ObjectId, String)>,
    /// When each kind was last found to have no CRD.
    unserved: HashMap<Kind, Instant>,
}

/// One try at one object. Tries can run side by side; [`Applier::record`] then takes each in.
pub(crate) struct Attempt {
    outcome: Outcome,
    /// The digest of the manifest, if the outcome is news.
    digest: Option<String>,
    written: Option<Written>,
    /// The fingerprint of the object in the cluster, if that is as it should be.
    fingerprint: Option<String>,
    lacks_crd: bool,
}

struct Written {
    object: Value,
    /// The mailbox that it was taken from.
    inherited: Option<String>,
}

impl From<Outcome> for Attempt {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, digest: None, written: None, fingerprint: None, lacks_crd: false }
    }
}

impl From<Value> for Written {
    fn from(object: Value) -> Self {
        Self { object, inherited: None }
    }
}

fn digest(claim: &Claim<'_>, marks: &Marks) -> String {
    names::digest([claim.object.json(), &json!(claim.data).to_string(), &marks.mailbox_uid])
}

/// The object with its data and our marks.
fn manifest(claim: &Claim<'_>, marks: &Marks) -> Value {
    let mut manifest = claim.object.unpack();
    // The digest shows when a label or an annotation has to go. It covers no more than their keys, since Istio copies
    // it into the Pod template, where each change restarts the proxies.
    let keys = ["labels", "annotations"].map(|section| {
        let keys = manifest["metadata"][section].as_object().into_iter().flatten().map(|(key, _)| key);
        names::digest(keys.collect::<BTreeSet<_>>())
    });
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
    set("annotations", APPLIED_BY, &marks.agent);
    set("annotations", names::DIGEST, &names::digest(keys));
    manifest
}

fn is_in_place(kind: Kind, manifest: &Value, live: &Value) -> bool {
    let has_all = |section: &str| {
        let mut wanted = manifest["metadata"][section].as_object().into_iter().flatten();
        wanted.all(|(key, value)| live["metadata"][section][key] == *value)
    };
    has_all("labels") && has_all("annotations") && manifest[content_field(kind)] == live[content_field(kind)]
}

impl<'a> Applier<'a> {
    pub(crate) fn new(cluster: &'a Client, author: &'a Author) -> Self {
        let (settled, setbacks, inherited, unserved) = Default::default();
        Self { cluster, author, settled, setbacks, inherited, unserved }
    }

    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&ObjectId) -> bool) {
        self.settled.retain(|id, _| is_wanted(id));
        self.setbacks.retain(|id, _| is_wanted(id));
        self.inherited.retain(|(id, _)| is_wanted(id));
    }

    /// Applies the first of `claims`.
    pub(crate) async fn attempt(
        &self,
        id: &ObjectId,
        claims: &[Claim<'_>],
        known: Option<&Live>,
        marks: &Marks,
    ) -> Attempt {
        if marks.is_original(id, claims[0].source()) {
            let message = "this cluster is the hub's, so this is the original; give the GatewayClass a \
                           downstreamNamespace, such as {namespace}-edge";
            return Outcome::blocking(ObjectState::Conflict, message).into();
        }
        if id.kind == Kind::Secret && claims[0].data.is_none() {
            return Outcome::without_data().into();
        }
        if known.is_none() && self.unserved.get(&id.kind).is_some_and(|when| when.elapsed() < RETRY) {
            return Outcome::without_crd(id.kind).into();
        }
        let digest = digest(&claims[0], marks);
        let is_settled = |live: &Live| {
            self.settled.get(id).is_some_and(|(wrote, got)| *wrote == digest && *got == live.fingerprint)
                && !live.is_deleting()
        };
        if id.kind != Kind::Limitador && known.is_some_and(is_settled) {
            return Attempt { digest: Some(digest), ..Outcome::applied().into() };
        }
        let pause = retry_pause(self.setbacks.len());
        if let Some((_, _, outcome)) =
            self.setbacks.get(id).filter(|(tried, when, _)| *tried == digest && when.elapsed() < pause)
        {
            return outcome.clone().into();
        }
        let result = match known {
            Some(live) if id.kind == Kind::Limitador => {
                let pointed = counters::point(self.author, id, &claims[0].object.unpack(), &live.unpack()).await;
                pointed.map(|done| done.map(|written| written.map(Written::from)))
            }
            _ => self.write(id, claims, known, marks, manifest(&claims[0], marks)).await,
        };
        let attempt = match result {
            Ok(Ok(written)) => Attempt {
                fingerprint: written
                    .as_ref()
                    .map(|it| fingerprint(id.kind, &it.object))
                    .or_else(|| Some(known?.fingerprint.clone())),
                written,
                ..Outcome::applied().into()
            },
            Ok(Err(outcome)) => outcome.into(),
            // The watch is about to bring the version that beat us to it.
            Err(error) if error.is_conflict() => {
                return Outcome::blocking(ObjectState::Pending, "it changed while it was being written").into();
            }
            Err(error) if known.is_none() && error.is_not_found() && !error.is_missing_namespace() => {
                Attempt { lacks_crd: true, ..Outcome::without_crd(id.kind).into() }
            }
            Err(error) if error.is_denied() && !CORE_KINDS.contains(&id.kind) => {
                let fix = "if the agent lacks the right, run `pilotage cluster register` again";
                Outcome::refused(id.kind, format!("{error}; {fix}")).into()
            }
            Err(error) => Outcome::refused(id.kind, error.to_string()).into(),
        };
        Attempt { digest: Some(digest), ..attempt }
    }

    /// Returns the outcome, and the object as it was stored, if it was written.
    pub(crate) fn record(&mut self, id: &ObjectId, attempt: Attempt) -> (Outcome, Option<PackedObject>) {
        let Attempt { outcome, digest, written, fingerprint, lacks_crd } = attempt;
        let Some(digest) = digest else { return (outcome, None) };
        if lacks_crd {
            self.unserved.insert(id.kind, Instant::now());
        }
        self.settled.extend(fingerprint.map(|fingerprint| (id.clone(), (digest.clone(), fingerprint))));
        if let Some(Written { inherited, .. }) = &written {
            tracing::info!(object = %id, "applied");
            self.inherited.extend(inherited.clone().map(|uid| (id.clone(), uid)));
        }
        let last = self.setbacks.remove(id);
        if !outcome.is_applied() {
            if last.is_none_or(|(_, _, last)| last.message != outcome.message) {
                tracing::warn!(object = %id, why = outcome.message, "not applied");
            }
            self.setbacks.insert(id.clone(), (digest, Instant::now(), outcome.clone()));
        }
        (outcome, written.map(|written| PackedObject::of(&written.object)))
    }

    async fn write(
        &self,
        id: &ObjectId,
        claims: &[Claim<'_>],
        known: Option<&Live>,
        marks: &Marks,
        manifest: Value,
    ) -> Result<Result<Option<Written>, Outcome>, Error> {
        // Only marked objects are watched, so one that is not known may still be there.
        let live = match known {
            Some(known) => Some(known.unpack()),
            None => self.cluster.get(id).await?,
        };
        let Some(live) = &live else {
            return self.create(id, &manifest).await.map(|created| Ok(Some(created.into())));
        };

        let standing = marks.standing(live, claims);
        match &standing {
            Standing::Rival => return Ok(Err(Outcome::rival())),
            Standing::Inherited(uid) if self.inherited.contains(&(id.clone(), uid.clone())) => {
                return Ok(Err(Outcome::rival()));
            }
            Standing::Foreign => {
                let gateway = claims[0].parcel.delivery.spec.gateway.key();
                let blocks = id.kind == Kind::Secret
                    && claims.iter().any(|claim| claim.parcel.delivery.spec.delivered_secrets_only);
                let message = format!(
                    "it exists, and Pilotage did not make it; to hand it over, annotate it {}={gateway}",
                    names::ADOPT
                );
                return Ok(Err(Outcome { blocks, ..Outcome::blocking(ObjectState::Conflict, message) }));
            }
            _ if live["metadata"]["deletionTimestamp"].is_string() => {
                return Ok(Err(Outcome::blocking(
                    ObjectState::Pending,
                    "it is being deleted, and will then be made again",
                )));
            }
            Standing::Ours | Standing::Inherited(_) | Standing::Offered => {}
        }
        if is_in_place(id.kind, &manifest, live) {
            return Ok(Ok(None));
        }

        let object = overwrite(self.cluster, &marks.instance.field_manager(), id, live, manifest).await?;
        let inherited = if let Standing::Inherited(uid) = standing { Some(uid) } else { None };
        Ok(Ok(Some(Written { object, inherited })))
    }

    /// Whether the cluster has no such object, ours or not.
    pub(crate) async fn is_vacant(&self, id: &ObjectId) -> Result<bool, Error> {
        Ok(self.cluster.get(id).await?.is_none())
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
