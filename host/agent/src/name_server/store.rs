//! Keeps an agent's zones in ConfigMaps of its own cluster, so that it can start while the hub is away.

use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_dns::ZoneFile;
use serde_json::json;

/// The key of a ConfigMap's one entry, which names the format.
const ENTRY: &str = "zone.v1";

pub(super) struct Store<'a> {
    pub(super) cluster: &'a Client,
    /// The agent's credentials. Several agents can share a namespace, and this tells their ConfigMaps apart.
    pub(super) owner: &'a Key,
}

impl Store<'_> {
    fn id(&self, domain: &str) -> ObjectId {
        let name = names::shorten(&format!("{}-zone-{domain}", self.owner.name), 253);
        ObjectId::new(Kind::ConfigMap, Key::new(&self.owner.namespace, name))
    }

    fn label(&self) -> String {
        names::shorten(&self.owner.name, 63)
    }

    pub(super) async fn load(&self) -> Result<Vec<ZoneFile>, Error> {
        let selector = format!("{}={}", names::ZONE_OF, self.label());
        let query = Query::all(Kind::ConfigMap).within(Some(&self.owner.namespace)).labelled(selector);
        let mut zones = Vec::new();
        let read =
            |object: serde_json::Value| match ZoneFile::unpack(object["data"][ENTRY].as_str().unwrap_or_default()) {
                Ok(zone) => zones.push(zone),
                Err(error) => tracing::warn!(config_map = %Key::of(&object), %error, "waiting for the hub's copy"),
            };
        self.cluster.for_each(&query, read).await?;
        Ok(zones)
    }

    pub(super) async fn save(&self, zone: &ZoneFile) -> Result<(), Error> {
        // Only the names that the hub is about to write again can make a zone larger than its copy was.
        let Some(packed) = zone.pack() else { return Ok(()) };
        let mut manifest = self.id(&zone.domain).manifest_with(json!({"data": {ENTRY: packed}}));
        manifest["metadata"]["labels"] = json!({names::ZONE_OF: self.label()});
        self.cluster.apply(&manifest, true).await.map(drop)
    }

    pub(super) async fn remove(&self, domain: &str, cause: Cause) -> Result<(), Error> {
        self.cluster.remove(&self.id(domain), None, cause).await
    }
}
