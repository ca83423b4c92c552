//! Renews the agent's Lease on the hub.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_telemetry::Gauge;
use serde_json::json;
use tokio::sync::watch;

/// The annotation on an agent's Lease with its version.
pub const VERSION_ANNOTATION: &str = "pilotage.dev/version";

const RETRY: Duration = Duration::from_secs(2);

static HUB: Gauge<0> = Gauge::new("pilotage_agent_hub_reachable", "Whether the last heartbeat reached the hub", []);

/// The session's end of what the Lease says. The hub deletes a mailbox at once unless it is occupied.
pub(crate) struct Occupancy {
    /// Whether the agent has objects in its cluster or is about to, once that is known.
    pub(crate) wanted: watch::Sender<Option<bool>>,
    /// Whether the Lease says so, and the mailbox is not closing.
    pub(crate) granted: watch::Receiver<bool>,
}

impl Occupancy {
    pub(crate) fn tell(&self, is_occupied: bool) {
        self.wanted.send_if_modified(|wanted| wanted.replace(is_occupied) != Some(is_occupied));
    }
}

/// Serves the other end of an [`Occupancy`]. A change is told at once.
pub(crate) async fn run(
    hub: &Client,
    mailbox: &str,
    interval: Duration,
    mut wanted: watch::Receiver<Option<bool>>,
    granted: watch::Sender<bool>,
) {
    let grant = |is_granted: bool| granted.send_if_modified(|it| std::mem::replace(it, is_granted) != is_granted);
    let lease = ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT));
    let mut was_heard = true;
    loop {
        let mut patch = json!({
            "metadata": {"annotations": {names::SILENT: null, VERSION_ANNOTATION: env!("CARGO_PKG_VERSION")}},
            "spec": {"holderIdentity": names::AGENT, "renewTime": format!("{:.6}", Timestamp::now())},
        });
        let occupied = *wanted.borrow_and_update();
        if let Some(occupied) = occupied {
            patch["metadata"]["annotations"][names::OCCUPIED] = json!(occupied.then_some("true"));
        }
        let is_claim = occupied == Some(true);
        if !is_claim {
            grant(false);
        }
        let renewed = hub.merge(&lease, &patch).await;
        if let Ok(lease) = &renewed {
            grant(is_claim && lease["metadata"]["annotations"][names::CLOSING].is_null());
        }
        match &renewed {
            Err(error) if was_heard && error.is_denied() => {
                tracing::error!(%error, "the hub refuses this agent; to rejoin, run `pilotage cluster register` again");
            }
            Err(error) if was_heard => tracing::warn!(%error, "the hub is away; the cluster keeps what it has"),
            Ok(_) if !was_heard => tracing::info!("the hub is back"),
            _ => {}
        }
        was_heard = renewed.is_ok();
        HUB.set([], f64::from(was_heard));
        let is_settled = was_heard && is_claim == *granted.borrow();
        tokio::select! {
            () = tokio::time::sleep(if is_settled { interval } else { RETRY.min(interval) }) => {}
            Ok(()) = wanted.changed() => {}
        }
    }
}
