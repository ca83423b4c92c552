//! What a standby does for a zone. It serves the embedded zones from the DNSRecords, writes nothing, and calls no
//! outside provider.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use pilotage_crds::Key;
use pilotage_model::Meta;
use pilotage_planner::{Zone, ZoneContent};

use super::{ZoneController, ZoneRef, is_embedded, is_ready_for_deletion};
use crate::error::ReconcileResult;

impl ZoneController {
    pub(crate) async fn reconcile_as_standby(&self, key: &Key) -> ReconcileResult {
        let result = match self.embedded_zone(key) {
            Some((zone, meta, content)) => self.serve_as_standby(&zone, &meta, content).await,
            None => {
                self.disconnect(key).await;
                Ok(None)
            }
        };
        self.mark_loaded(key);
        result
    }

    /// Returns `None` unless the embedded name server should serve this zone.
    fn embedded_zone(&self, key: &Key) -> Option<(Arc<Zone>, Meta, ZoneContent)> {
        let catalog = self.context.cache.catalog();
        let stored = catalog.zones().get(key)?;
        let zone = stored.item.as_ref().ok()?;
        if !is_embedded(zone) || catalog.zone_refusal(key).is_some() {
            return None;
        }
        let content = catalog.zone_content(zone);
        (!is_ready_for_deletion(&stored.meta, &content)).then(|| (zone.clone(), stored.meta.clone(), content))
    }

    async fn serve_as_standby(&self, zone: &Zone, meta: &Meta, mut content: ZoneContent) -> ReconcileResult {
        // Only the leader knows whether a deleted DNSRecord is coming back. The host is kept for long enough that a new
        // leader can be elected and write the record again.
        let grace = self.options.leader_lease * 2;
        let known =
            self.connections.lock().get(&meta.key).map(|last| last.unrecorded_since.clone()).unwrap_or_default();
        let mut unrecorded_since = BTreeMap::new();
        for (host, _) in &content.unrecorded {
            unrecorded_since.insert(host.clone(), known.get(host).copied().unwrap_or_else(Instant::now));
        }
        let time_left = |host: &String| grace.saturating_sub(unrecorded_since[host].elapsed());
        content.unrecorded.retain(|(host, _)| !time_left(host).is_zero());
        let next_expiry = content.unrecorded.iter().map(|(host, _)| time_left(host)).min();

        let synced = self.sync(ZoneRef { zone, meta, provider_id: None }, &self.desired_content(zone, &content)).await;
        if let Some(connection) = self.connections.lock().get_mut(&meta.key) {
            connection.unrecorded_since = unrecorded_since;
        }
        Ok(match synced {
            Ok(_) => next_expiry,
            // The leader gets the same error, and reports it.
            Err(error) => Some(self.retry_delay(&error)),
        })
    }
}
