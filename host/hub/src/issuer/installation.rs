//! What makes a hub this installation: its embedded CA, and its id in DNS ownership records.
//!
//! The id is on the CA's Secret, so that a restore of that brings it back. It is also on the hub's Namespace,
//! which tells a CA that is lost from one that is yet to be made.

use std::collections::BTreeMap;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::Meta;
use serde_json::json;

use super::{authority, authority_id, secret_id, tls_secret};
use crate::{Error, Hub};

pub(super) const LOST: &str = "the embedded CA's Secret is gone, so nothing is issued or renewed; restore it from your \
                               backup, or to start a new CA that clients do not trust yet, annotate its Namespace \
                               pilotage.dev/new-ca=true";

/// The annotations of the CA's Secret, if it exists, and those of the hub's Namespace.
struct Marks {
    on_secret: Option<BTreeMap<String, String>>,
    on_namespace: BTreeMap<String, String>,
}

/// An id goes into DNS records, so one that could not is taken for none.
pub(crate) fn id_in(annotations: &BTreeMap<String, String>) -> Option<&String> {
    let is_sound =
        |id: &&String| (1..=63).contains(&id.len()) && id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    annotations.get(names::INSTALLATION).filter(is_sound)
}

impl Marks {
    fn wants_new_ca(&self) -> bool {
        self.on_namespace.get(names::NEW_CA).is_some_and(|value| value == "true")
    }

    /// The id, if nothing has to be written.
    fn settled(&self) -> Option<&String> {
        let id = id_in(&self.on_namespace).filter(|_| !self.wants_new_ca())?;
        self.on_secret.as_ref().is_none_or(|annotations| id_in(annotations) == Some(id)).then_some(id)
    }
}

/// The installation's id. This makes it, and the CA, if it is the first to ask.
pub(crate) async fn id(hub: &Hub) -> Result<String, Error> {
    let hub_namespace = &hub.options.settings.hub_namespace;
    let cached = {
        let state = hub.state.lock();
        let on_namespace = state.catalog.namespace(hub_namespace).map(|meta| meta.annotations.clone());
        Marks {
            on_secret: state.authority.as_ref().map(|meta| meta.annotations.clone()),
            on_namespace: on_namespace.unwrap_or_default(),
        }
    };
    if let Some(id) = cached.settled() {
        return Ok(id.clone());
    }
    let _alone = hub.founding.lock().await;
    let (secret, namespace) =
        (secret_id(&authority_id(hub_namespace)), ObjectId::new(Kind::Namespace, Key::global(hub_namespace)));
    let read = async |id| Ok::<_, Error>(hub.client.get(id).await?.map(|object| Meta::of(&object).annotations));
    let marks = Marks { on_secret: read(&secret).await?, on_namespace: read(&namespace).await?.unwrap_or_default() };
    if let Some(id) = marks.settled() {
        return Ok(id.clone());
    }
    let known = marks.on_secret.as_ref().and_then(id_in).or(id_in(&marks.on_namespace)).cloned();
    let known = known.or_else(|| hub.state.lock().installation.clone());
    let is_lost = known.is_some() && !marks.wants_new_ca();
    // A CA that has no id was there before ids were, and so may ownership records be.
    let prefix = if marks.on_secret.is_some() { names::UPGRADED } else { "" };
    let id = known.unwrap_or_else(|| format!("{prefix}{:016x}", fastrand::u64(..)));
    match &marks.on_secret {
        Some(annotations) if id_in(annotations) == Some(&id) => {}
        Some(_) => hub.annotate(&secret, json!({names::INSTALLATION: id})).await?,
        None if is_lost => {}
        None => {
            let pair = authority::new_authority()
                .map_err(|error| Error::Other(format!("cannot make the embedded CA: {error}")))?;
            let mut manifest = tls_secret(hub, &secret, &pair, pair.certificate.as_bytes());
            manifest["metadata"]["annotations"] = json!({names::INSTALLATION: id});
            hub.record(&secret, hub.client.create(&manifest).await)?;
            tracing::info!(secret = %secret.key, "made the embedded CA");
        }
    }
    hub.annotate(&namespace, json!({names::INSTALLATION: id, names::NEW_CA: null})).await.map(|()| id)
}
