//! Whose an object in the cluster is. What is not ours is never written, and never deleted.

use pilotage_crds::names::{self, Instance};
use serde_json::Value;

use crate::wanted::{Claim, source_of};

/// The marks on all that this agent applies.
pub(crate) struct Marks {
    pub(crate) instance: Instance,
    pub(crate) mailbox_uid: String,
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

    pub(crate) fn standing(&self, live: &Value, claims: &[Claim<'_>]) -> Standing {
        let label = |key: &str| live["metadata"]["labels"][key].as_str();
        let is_marked =
            label(names::INSTANCE).map_or_else(|| self.manage(live), |instance| instance == self.instance.id());
        let mailbox = label(names::MAILBOX).filter(|uid| *uid != self.mailbox_uid);
        let offered_to = live["metadata"]["annotations"][names::ADOPT].as_str();
        match mailbox {
            None if is_marked => Standing::Ours,
            Some(uid) if is_marked && source_of(live) == claims[0].source() => Standing::Inherited(uid.to_owned()),
            _ if claims.iter().any(|claim| offered_to == Some(&claim.delivery.spec.gateway.key().to_string())) => {
                Standing::Offered
            }
            _ if label(names::INSTANCE).is_some() => Standing::Rival,
            _ => Standing::Foreign,
        }
    }

    /// Whether anything but our server-side apply has set fields within `content`. Apply cannot remove those.
    pub(crate) fn others_have_set(&self, object: &Value, content: &str) -> bool {
        managers(object).any(|entry| {
            let is_our_apply = entry["manager"] == self.instance.field_manager() && entry["operation"] == "Apply";
            !is_our_apply && !entry["fieldsV1"][format!("f:{content}")].is_null()
        })
    }

    fn manage(&self, object: &Value) -> bool {
        managers(object).any(|entry| entry["manager"] == self.instance.field_manager())
    }
}

fn managers(object: &Value) -> impl Iterator<Item = &Value> {
    object["metadata"]["managedFields"].as_array().into_iter().flatten()
}
