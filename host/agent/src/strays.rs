//! What another mailbox left is not ours to delete, but someone should know of it.

use std::collections::HashSet;

use pilotage_client::{Client, Error, Notice};
use pilotage_crds::{Key, Kind, ObjectId, names};

use crate::ownership::{APPLIED_BY, Marks};
use crate::parcel::Parcel;
use crate::view::View;

pub(crate) const REASON: &str = "OtherMailbox";
pub(crate) const MESSAGE: &str = "it came through another mailbox, and is left as it is; if no agent serves that mailbox \
                                  any more, place the gateway here again or delete it";

/// The Gateways of other mailboxes that have been looked into.
#[derive(Default)]
pub(crate) struct Strays(HashSet<ObjectId>);

impl Strays {
    pub(crate) async fn report(&mut self, cluster: &Client, view: &View, marks: &Marks) -> Result<(), Error> {
        self.0.retain(|id| view.objects.contains_key(id));
        for (id, gateway) in view.of_kind(Kind::Gateway) {
            let metadata = &gateway.head["metadata"];
            if metadata["labels"][names::MAILBOX] == marks.mailbox_uid
                || self.0.contains(id)
                || view.parcels.values().flat_map(Parcel::to_apply).any(|(_, wanted)| wanted == id)
            {
                continue;
            }
            // One cluster can be registered several times, and each agent answers for its own Gateways.
            let other = metadata["annotations"][APPLIED_BY].as_str().filter(|agent| *agent != marks.agent);
            let has_agent = match other.and_then(Key::parse) {
                Some(credentials) => cluster.get(&ObjectId::new(Kind::Secret, credentials)).await?.is_some(),
                None => false,
            };
            if !has_agent {
                tracing::warn!(object = %id, "{MESSAGE}");
                let uid = metadata["uid"].as_str().unwrap_or_default();
                let notice = Notice { object: id, uid, warning: true, reason: REASON, message: MESSAGE, occasion: "" };
                cluster.notify(notice).await;
            }
            self.0.insert(id.clone());
        }
        Ok(())
    }
}
