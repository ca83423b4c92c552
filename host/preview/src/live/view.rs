//! Asks the hub for what a tenant's plans depend on outside its namespace, by creating TenantViews there.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;
use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId, TenantViewSpec, TenantViewStatus};
use pilotage_planner::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_PAUSE: Duration = Duration::from_millis(250);
/// The most hostnames that a TenantView can ask about.
const MAX_HOSTNAMES: usize = 10_000;

/// A way to ask a hub for one tenant's view.
pub struct Viewer<'a> {
    /// The client, with the user's credentials.
    pub client: &'a Client,
    /// The settings of the hub that is to answer.
    pub settings: &'a Settings,
    /// The tenant's namespace.
    pub tenant: &'a str,
}

impl Viewer<'_> {
    /// Returns the objects of the view, and the hub's verdicts on these hostnames. Returns `None` if the user may not ask.
    pub async fn read(&self, mut hostnames: Vec<String>) -> anyhow::Result<Option<(Vec<Value>, TenantViewStatus)>> {
        hostnames.truncate(MAX_HOSTNAMES);
        let (mut objects, mut after) = (Vec::new(), String::new());
        loop {
            let spec = TenantViewSpec { after, hostnames: hostnames.clone(), ..TenantViewSpec::default() };
            let Some((page, status)) = self.ask(spec).await? else { return Ok(None) };
            objects.extend(page);
            if status.next.is_empty() {
                return Ok(Some((objects, status)));
            }
            after = status.next;
        }
    }

    /// Returns a ConfigMap, or the facts of a Secret, if it exists and the tenant's plans may look it up.
    pub(super) async fn source(&self, id: &ObjectId) -> anyhow::Result<Option<Value>> {
        let answer = self.ask(TenantViewSpec { source: Some(id.to_string()), ..TenantViewSpec::default() }).await?;
        Ok(answer.context("you may no longer create TenantViews")?.0.pop())
    }

    async fn ask(&self, mut spec: TenantViewSpec) -> anyhow::Result<Option<(Vec<Value>, TenantViewStatus)>> {
        spec.controller_name.clone_from(&self.settings.controller_name);
        let id = ObjectId::new(Kind::TenantView, Key::new(self.tenant, format!("view-{:016x}", fastrand::u64(..))));
        match self.client.create(&id.manifest_with(json!({"spec": spec}))).await {
            Err(error) if error.is_denied() || error.is_not_found() => return Ok(None),
            created => created?,
        };
        let answer = self.await_answer(&id).await;
        // The hub deletes a TenantView that is left behind.
        let _ = self.client.delete(&id, None).await;
        let mut status = answer?;
        let gzipped = STANDARD.decode(std::mem::take(&mut status.objects))?;
        let documents = serde_json::Deserializer::from_reader(std::io::BufReader::new(GzDecoder::new(&gzipped[..])));
        let objects = documents.into_iter().collect::<Result<_, _>>().context("the hub's answer cannot be read")?;
        Ok(Some((objects, status)))
    }

    async fn await_answer(&self, id: &ObjectId) -> anyhow::Result<TenantViewStatus> {
        let started = Instant::now();
        loop {
            let view =
                self.client.get(id).await?.with_context(|| format!("{id} was deleted before the hub had answered"))?;
            if view["status"].is_object() {
                return Ok(TenantViewStatus::deserialize(&view["status"])?);
            }
            ensure!(
                started.elapsed() < TIMEOUT,
                "no hub with the controller name {} has answered in {TIMEOUT:?}; check --controller-name, and that it runs",
                self.settings.controller_name
            );
            tokio::time::sleep(started.elapsed().min(MAX_PAUSE)).await;
        }
    }
}
