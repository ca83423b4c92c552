//! Decides who owns an object in the cluster. The agent never writes or deletes an object of another owner.

use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Key, ObjectId};
use serde_json::Value;

use super::live_object::{APPLIED_BY, LiveObject};
use crate::field_manager::FieldManager;
use crate::manifest::ObjectExt;

/// The labels, annotations and field managers by which this agent recognises what it has applied.
pub(crate) struct Marks {
    /// The hub. Its field manager is the one that delivered objects are applied with.
    pub(crate) instance: Instance,
    /// The field manager for a Limitador, which carries none of the labels.
    pub(super) agent_manager: FieldManager,
    /// The UID of the mailbox. It is empty until the agent has read it.
    pub(crate) mailbox_uid: String,
    /// The value of the annotation [`APPLIED_BY`].
    pub(super) applied_by: String,
    /// Whether the agent runs in the cluster that the hub runs in.
    pub(crate) is_hub_cluster: bool,
}

/// Who owns an existing object that has the name of a delivered one.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ownership {
    Ours,
    /// Another mailbox of this hub, with this UID, applied it as a copy of the same object on the hub.
    OtherMailbox(String),
    /// It is not ours, but its annotation offers it to one of the gateways that ask for it.
    Offered,
    /// Pilotage made it for something else: for another object on the hub, or for another hub.
    OtherGateway,
    /// Pilotage did not make it.
    Foreign,
}

impl Marks {
    /// `credentials` is the Secret that contains the agent's credentials.
    pub(crate) fn new(instance: Instance, agent_manager: FieldManager, credentials: &Key) -> Self {
        let applied_by = credentials.to_string();
        Self { instance, agent_manager, mailbox_uid: String::new(), applied_by, is_hub_cluster: false }
    }

    pub(super) fn add_to(&self, manifest: &mut Value) {
        manifest.set_label(names::INSTANCE, self.instance.id());
        manifest.set_label(names::MAILBOX, &self.mailbox_uid);
        manifest.set_annotation(APPLIED_BY, &self.applied_by);
    }

    /// Whether this mailbox applied the object. A user's copy of such an object has the labels too, but it lacks the
    /// field manager.
    pub(super) fn owns(&self, live: &LiveObject) -> bool {
        self.is_labelled(live) && self.is_manager_of(live)
    }

    /// Whether the object has this mailbox's label.
    pub(super) fn is_labelled(&self, live: &LiveObject) -> bool {
        live.mailbox_uid.as_ref() == Some(&self.mailbox_uid)
    }

    /// Whether `id` is the hub's object `source` itself, which can happen when the agent shares the hub's cluster.
    pub(super) fn is_hub_original(&self, id: &ObjectId, source: Option<&Key>) -> bool {
        self.is_hub_cluster && source == Some(&id.key)
    }

    /// Classifies an object in whose place these `gateways` want a copy of the hub's object `source`.
    pub(super) fn ownership(&self, live: &LiveObject, source: Option<&Key>, gateways: &[Key]) -> Ownership {
        let is_applied_for_our_hub = match &live.instance {
            // What the hub creates in its own cluster has the instance label too, but no mailbox label.
            Some(instance) => {
                instance == self.instance.id() && (live.mailbox_uid.is_some() || self.is_manager_of(live))
            }
            // Someone may have removed the labels.
            None => self.is_manager_of(live),
        };
        if is_applied_for_our_hub {
            match &live.mailbox_uid {
                None => return Ownership::Ours,
                Some(uid) if *uid == self.mailbox_uid => return Ownership::Ours,
                // Someone may have removed the annotation that names the source.
                Some(uid) if live.source.as_ref() == source || (live.source.is_none() && self.is_manager_of(live)) => {
                    return Ownership::OtherMailbox(uid.clone());
                }
                Some(_) => {}
            }
        }
        if gateways.iter().any(|gateway| live.offered_to == Some(gateway.to_string())) {
            Ownership::Offered
        } else if live.instance.is_some() {
            Ownership::OtherGateway
        } else {
            Ownership::Foreign
        }
    }

    /// The hub has the same field manager, but it never uses server-side apply on the delivered kinds.
    fn is_manager_of(&self, live: &LiveObject) -> bool {
        live.managed_fields.has_apply_by(&self.instance.field_manager())
    }
}
