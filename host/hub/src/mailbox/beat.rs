//! Tells the agents that are name servers that the leader is alive. One that hears nothing fails over by itself.

use jiff::Timestamp;
use pilotage_crds::{LeaderBeat, names};
use serde_json::json;

use super::{MailboxController, lease_id};
use crate::error::ReconcileResult;
use crate::lease::{name_server_patience, renewal_period};
use crate::time::remaining;
use crate::zone::embedded_zones;

impl MailboxController {
    /// Sends a beat if one is due, and returns the time until the next.
    pub(super) async fn beat(&self, name: &str) -> ReconcileResult {
        let period = renewal_period(self.options.leader_lease);
        let zones = {
            let contents = self.context.cache.lock();
            let Some((_, lease)) = contents.name_server(name).filter(|(_, lease)| !lease.is_silent) else {
                return Ok(None);
            };
            // The last beat may be another replica's, whose clock is ahead.
            let wait = lease.last_beat.map(|last| remaining(last, period));
            if let Some(wait) = wait.filter(|wait| !wait.is_zero() && *wait <= period) {
                return Ok(Some(wait));
            }
            LeaderBeat::digest_of(embedded_zones(&contents.catalog).map(names::delivery))
        };
        let patience = name_server_patience(self.options.leader_lease);
        let beat = LeaderBeat {
            time: Timestamp::now().to_string(),
            patience_millis: patience.as_millis().try_into().unwrap_or(u64::MAX),
            zones,
        };
        self.context.writer.annotate(&lease_id(name), json!({names::LEADER: json!(beat).to_string()})).await?;
        Ok(Some(period))
    }
}
