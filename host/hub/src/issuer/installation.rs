//! Creates what identifies this installation: its embedded CA, and its id in DNS ownership records.
//!
//! The id is an annotation on the CA's Secret, so restoring that Secret brings the id back. It is also on the hub's
//! Namespace, which lets the hub tell a CA that was lost from one that has never been made.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::Meta;
use serde_json::json;

use super::{authority, secret_id, tls_secret};
use crate::cache::{authority_key, installation_id};
use crate::context::Context;
use crate::error::Error;

pub(crate) struct Installation {
    context: Arc<Context>,
    /// Locked while the CA and the id are being made, since zones and the issuer may ask for them at the same time.
    creation: tokio::sync::Mutex<()>,
}

struct Annotations {
    /// `None` if the CA's Secret does not exist.
    on_secret: Option<BTreeMap<String, String>>,
    on_namespace: BTreeMap<String, String>,
}

impl Annotations {
    fn ask_for_new_ca(&self) -> bool {
        self.on_namespace.get(names::NEW_CA).is_some_and(|value| value == "true")
    }

    /// The id, if nothing has to be written.
    fn agreed_id(&self) -> Option<&String> {
        let id = installation_id(&self.on_namespace)?;
        let secret_agrees = self.on_secret.as_ref().is_none_or(|annotations| installation_id(annotations) == Some(id));
        (secret_agrees && !self.ask_for_new_ca()).then_some(id)
    }
}

impl Installation {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context, creation: tokio::sync::Mutex::default() }
    }

    /// The installation's id. The first call in a new installation creates the id and the CA.
    pub(crate) async fn id(&self) -> Result<String, Error> {
        let Context { cache, writer, settings, .. } = &*self.context;
        if let Some(id) = self.cached_annotations().agreed_id() {
            return Ok(id.clone());
        }
        // A second CA must never replace the first, so from here on this reads the API server and not the cache.
        let _creating = self.creation.lock().await;
        let secret = secret_id(&authority_key(settings));
        let namespace = ObjectId::new(Kind::Namespace, Key::global(&settings.hub_namespace));
        let annotations = Annotations {
            on_secret: self.read_annotations(&secret).await?,
            on_namespace: self.read_annotations(&namespace).await?.unwrap_or_default(),
        };
        if let Some(id) = annotations.agreed_id() {
            return Ok(id.clone());
        }

        let id_on_secret = annotations.on_secret.as_ref().and_then(installation_id);
        let stored_id = id_on_secret.or(installation_id(&annotations.on_namespace)).cloned();
        let known_id = stored_id.or_else(|| cache.lock().certificates.last_installation_id.clone());
        let has_ca = annotations.on_secret.is_some();
        let has_had_ca = known_id.is_some();
        // A CA without an id predates ids. The prefix tells zones that our ownership records may lack the id too.
        let prefix = if has_ca { names::UPGRADED } else { "" };
        let id = known_id.unwrap_or_else(|| format!("{prefix}{:016x}", fastrand::u64(..)));
        if has_ca {
            if id_on_secret != Some(&id) {
                writer.annotate(&secret, json!({names::INSTALLATION: id})).await?;
            }
        } else if !has_had_ca || annotations.ask_for_new_ca() {
            self.create_authority(&secret, &id).await?;
        }
        writer.annotate(&namespace, json!({names::INSTALLATION: id, names::NEW_CA: null})).await?;
        Ok(id)
    }

    fn cached_annotations(&self) -> Annotations {
        let cache = self.context.cache.lock();
        let namespace = cache.catalog.namespace(&self.context.settings.hub_namespace);
        Annotations {
            on_secret: cache.certificates.authority_annotations.clone(),
            on_namespace: namespace.map(|meta| meta.annotations.clone()).unwrap_or_default(),
        }
    }

    async fn read_annotations(&self, id: &ObjectId) -> Result<Option<BTreeMap<String, String>>, Error> {
        Ok(self.context.api.get(id).await?.map(|object| Meta::of(&object).annotations))
    }

    async fn create_authority(&self, secret: &ObjectId, installation_id: &str) -> Result<(), Error> {
        let writer = &self.context.writer;
        let pair = authority::new_authority()
            .map_err(|error| Error::Other(format!("cannot make the embedded CA: {error}")))?;
        let mut manifest = tls_secret(writer, secret, &pair, pair.certificate.as_bytes());
        manifest["metadata"]["annotations"] = json!({names::INSTALLATION: installation_id});
        writer.write_without_reclaiming(secret, &manifest).await?;
        tracing::info!(secret = %secret.key, "made the embedded CA");
        Ok(())
    }
}
