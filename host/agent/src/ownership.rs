//! Whose an object in the cluster is. What is not ours is never written, and never deleted.

use pilotage_client::{Client, Error};
use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

use crate::Credentials;
use crate::references::items;
use crate::wanted::Claim;

/// Annotation with the Secret, `namespace/name`, that holds the credentials of the agent that applied an object.
pub(crate) const APPLIED_BY: &str = "pilotage.dev/applied-by";

/// The marks on all that this agent applies.
pub(crate) struct Marks {
    pub(crate) instance: Instance,
    pub(crate) mailbox_uid: String,
    /// The value of [`APPLIED_BY`].
    pub(crate) agent: String,
    /// Whether this cluster is the hub's own.
    pub(crate) is_on_hub: bool,
}

/// Writes as one registration, for where the agents that share a cluster must be told apart by field
/// manager. It stays the same when the cluster is registered again.
pub(crate) struct Author {
    pub(crate) id: String,
    pub(crate) manager: String,
    pub(crate) client: Client,
}

impl Author {
    pub(crate) fn new(cluster: &Client, credentials: &Credentials) -> Self {
        let Credentials { controller_name, cluster: key, .. } = credentials;
        let id = names::digest([controller_name, &key.namespace, &key.name])[..10].to_owned();
        let manager = format!("{}-{id}", names::AGENT);
        Self { client: cluster.managed_by(&manager), id, manager }
    }

    /// Whether it has applied any field of this object.
    pub(crate) fn has_applied(&self, object: &Value) -> bool {
        managers(object).any(|entry| is_apply_by(entry, &self.manager))
    }
}

/// What we may do with an object that is in the place of a wanted one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Ours,
    /// Another mailbox, with this UID, left it for the same object on the hub.
    Inherited(String),
    /// It is not ours, but its annotation offers it to one of the gateways that want it.
    Offered,
    /// It stands for something else on a hub.
    Rival,
    Foreign,
}

impl Marks {
    /// Whether this mailbox applied it. A copy that someone made of it has the labels too, but not
    /// our field manager.
    pub(crate) fn own(&self, object: &Value) -> bool {
        object["metadata"]["labels"][names::MAILBOX] == self.mailbox_uid && self.manage(object)
    }

    /// Whether this place in the cluster is that of the hub's own object, which `source` names.
    pub(crate) fn is_original(&self, id: &ObjectId, source: Option<&Key>) -> bool {
        self.is_on_hub && source == Some(&id.key)
    }

    pub(crate) fn standing(&self, live: &Value, claims: &[Claim<'_>]) -> Standing {
        let label = |key: &str| live["metadata"]["labels"][key].as_str();
        // What the hub makes in its own cluster has our instance too, but no mailbox.
        let is_applied = label(names::MAILBOX).is_some() || self.manage(live);
        let is_marked = label(names::INSTANCE)
            .map_or_else(|| self.manage(live), |instance| instance == self.instance.id() && is_applied);
        let source = live["metadata"]["annotations"][names::SOURCE].as_str().and_then(Key::parse);
        let mailbox = label(names::MAILBOX).filter(|uid| *uid != self.mailbox_uid);
        let offered_to = live["metadata"]["annotations"][names::ADOPT].as_str();
        match mailbox {
            None if is_marked => Standing::Ours,
            Some(uid) if is_marked && source.as_ref() == claims[0].source() => Standing::Inherited(uid.to_owned()),
            _ if claims
                .iter()
                .any(|claim| offered_to == Some(&claim.parcel.delivery.spec.gateway.key().to_string())) =>
            {
                Standing::Offered
            }
            _ if label(names::INSTANCE).is_some() => Standing::Rival,
            _ => Standing::Foreign,
        }
    }

    /// The hub has the same field manager, but never applies to these kinds.
    fn manage(&self, object: &Value) -> bool {
        let manager = self.instance.field_manager();
        managers(object).any(|entry| is_apply_by(entry, &manager))
    }
}

fn managers(object: &Value) -> impl Iterator<Item = &Value> {
    items(&object["metadata"]["managedFields"]).iter()
}

fn is_apply_by(entry: &Value, manager: &str) -> bool {
    entry["manager"] == manager && entry["operation"] == "Apply"
}

/// Whether anything but the server-side apply of `manager` has set fields under this path. Apply cannot remove those.
pub(crate) fn others_have_set(object: &Value, manager: &str, path: &[&str]) -> bool {
    managers(object)
        .filter(|entry| !is_apply_by(entry, manager))
        .any(|entry| !path.iter().fold(&entry["fieldsV1"], |fields, name| &fields[format!("f:{name}")]).is_null())
}

/// The field that holds what an object is for.
pub(crate) fn content_field(kind: Kind) -> &'static str {
    if matches!(kind, Kind::Secret | Kind::ConfigMap) { "data" } else { "spec" }
}

/// Applies `manifest` over `live`, whoever has edited that, provided that `live` is still the present version.
pub(crate) async fn overwrite(
    cluster: &Client,
    manager: &str,
    id: &ObjectId,
    live: &Value,
    mut manifest: Value,
) -> Result<Value, Error> {
    let mut version = live["metadata"]["resourceVersion"].clone();
    let content = content_field(id.kind);
    if manifest[content] != live[content] && others_have_set(live, manager, &[content]) {
        // In one step, so that a hand-made listener and ours are never there side by side, or both absent.
        let replaced = cluster.set_field(id, version.as_str().unwrap_or_default(), content, &manifest[content]).await?;
        version = replaced["metadata"]["resourceVersion"].clone();
    }
    manifest["metadata"]["resourceVersion"] = version;
    cluster.apply(&manifest, true).await
}
