//! Answers TenantViews, through which a tenant's previews get what they depend on outside the tenant's namespace.
//!
//! Whoever may create a TenantView in a namespace sees that namespace's view. The planner's catalog decides what is in it.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use pilotage_crds::{Cause, Key, Kind, ObjectId, TenantView, TenantViewSpec, TenantViewStatus};
use pilotage_model::hostname::{is_dns_label, is_subdomain};
use pilotage_planner::{Catalog, ViewItem};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::time::until;

/// The CLI deletes a TenantView as soon as it has the answer. The hub deletes those that it leaves behind.
const LIFETIME: Duration = Duration::from_secs(60);
/// An answer is closed once it has this many compressed bytes, which leaves room for one more object in etcd's 1.5 MiB.
const FULL_PAGE_BYTES: usize = 256 << 10;
/// The same before compression. It bounds the time that one request takes.
const FULL_PAGE_JSON_BYTES: usize = 8 << 20;

pub(crate) struct ViewController {
    context: Arc<Context>,
}

/// The manifests of one answer.
struct Page {
    encoder: GzEncoder<Vec<u8>>,
    json_bytes: usize,
}

impl Page {
    fn new() -> Self {
        Self { encoder: GzEncoder::new(Vec::new(), Compression::fast()), json_bytes: 0 }
    }

    fn add(&mut self, manifest: &impl Serialize) {
        let json = serde_json::to_vec(manifest).expect("a manifest is JSON");
        self.json_bytes += json.len();
        self.encoder.write_all(&json).expect("a Vec takes every write");
    }

    fn is_full(&self) -> bool {
        self.encoder.get_ref().len() >= FULL_PAGE_BYTES || self.json_bytes >= FULL_PAGE_JSON_BYTES
    }

    fn finish(self) -> String {
        STANDARD.encode(self.encoder.finish().expect("a Vec takes every write"))
    }
}

impl ViewController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile(&self, key: &Key) -> ReconcileResult {
        let Context { api, writer, settings, .. } = &*self.context;
        let id = ObjectId::new(Kind::TenantView, key.clone());
        let view = api.get(&id).await?.and_then(|object| TenantView::deserialize(object).ok());
        let Some(TenantView { metadata, spec, status }) = view else { return Ok(None) };
        let expiry = metadata.creation_timestamp.map_or(Timestamp::now(), |created| created.0) + LIFETIME;
        if spec.controller_name != settings.controller_name {
            return Ok(None);
        }
        if status.is_none() {
            let answer = match &spec.source {
                Some(source) => self.source(&key.namespace, source).await?,
                None => self.objects(&key.namespace, &spec).await?,
            };
            writer.replace_status(&id, &metadata.resource_version.unwrap_or_default(), &None, &Some(answer)).await?;
        } else if expiry <= Timestamp::now() {
            writer.remove(&id, Cause::Unused).await?;
            return Ok(None);
        }
        Ok(Some(until(expiry)))
    }

    /// An object that the tenant may not see is answered as one that does not exist.
    async fn source(&self, tenant: &str, source: &str) -> Result<TenantViewStatus, Error> {
        let Context { api, cache, .. } = &*self.context;
        let mut page = Page::new();
        let is_name = |id: &ObjectId| is_dns_label(&id.key.namespace) && is_subdomain(&id.key.name);
        if let Some(id) = ObjectId::parse(source, &[Kind::Secret, Kind::ConfigMap]).filter(is_name)
            && let Some(object) = api.get(&id).await?
            && let Some(shown) = cache.catalog().shown_source(tenant, &object)
        {
            page.add(&shown);
        }
        Ok(TenantViewStatus { objects: page.finish(), ..TenantViewStatus::default() })
    }

    async fn objects(&self, tenant: &str, spec: &TenantViewSpec) -> Result<TenantViewStatus, Error> {
        let Context { api, cache, plans, .. } = &*self.context;
        let (view, mut status) = {
            let catalog = cache.catalog();
            let own = catalog.gateways().range(Key::new(tenant, "")..).take_while(|(key, _)| key.namespace == tenant);
            let planned: Vec<_> = own.filter_map(|(key, _)| plans.get(key)).collect();
            (
                catalog.view(tenant),
                catalog.verdicts(tenant, &spec.hostnames, planned.iter().map(|planned| &planned.plan)),
            )
        };
        let after = ObjectId::parse(&spec.after, &[Kind::ALL, &self.context.settings.attached_kinds].concat());
        let mut page = Page::new();
        for (id, item) in view.into_iter().filter(|(id, _)| after.as_ref().is_none_or(|after| id > after)) {
            match item {
                ViewItem::Manifest(manifest) => page.add(&manifest),
                ViewItem::Delivery(delivery) => page.add(&*delivery),
                ViewItem::Stored => {
                    if let Some(object) = api.get(&id).await? {
                        page.add(&Catalog::shown_part(object));
                    }
                }
            }
            if page.is_full() {
                status.next = format!("{}/{}/{}", id.kind, id.key.namespace, id.key.name);
                break;
            }
            tokio::task::yield_now().await;
        }
        status.objects = page.finish();
        Ok(status)
    }
}
