//! Renews the agent's Lease on the hub, and records in it whether the agent has objects in its cluster.
//!
//! When a cluster is removed, the hub deletes its mailbox at once unless the Lease is marked as occupied. So the agent
//! must set that mark before it applies its first object, or the object could be left behind.

use std::time::Duration;

use pilotage_client::Client;
use pilotage_telemetry::Gauge;
use tokio::sync::watch;

use crate::lease::AgentLease;

const RETRY_DELAY: Duration = Duration::from_secs(2);

static HUB_REACHABLE: Gauge<0> =
    Gauge::new("pilotage_agent_hub_reachable", "Whether the last heartbeat reached the hub", []);

/// The session's handle on the Lease's occupied mark.
pub(crate) struct Occupancy {
    /// Whether the agent has objects in its cluster, or is about to. It is `None` until the session knows.
    requested: watch::Sender<Option<bool>>,
    /// Whether the Lease has the mark, and the mailbox is not closing.
    pub(crate) confirmed: watch::Receiver<bool>,
}

impl Occupancy {
    /// Asks for the mark to be set or removed. A change causes a heartbeat at once.
    pub(crate) fn request(&self, is_occupied: bool) {
        send_if_changed(&self.requested, Some(is_occupied));
    }
}

/// Returns the session's handle, and the future that sends heartbeats until it is dropped.
pub(crate) fn task(hub: &Client, mailbox: &str, interval: Duration) -> (Occupancy, impl Future<Output = ()>) {
    let (request_sender, request_receiver) = watch::channel(None);
    let (confirmation_sender, confirmation_receiver) = watch::channel(false);
    let occupancy = Occupancy { requested: request_sender, confirmed: confirmation_receiver };
    (occupancy, run(AgentLease::new(hub, mailbox), interval, request_receiver, confirmation_sender))
}

async fn run(
    lease: AgentLease<'_>,
    interval: Duration,
    mut requested: watch::Receiver<Option<bool>>,
    confirmed: watch::Sender<bool>,
) {
    let mut was_reachable = true;
    loop {
        let is_occupied = *requested.borrow_and_update();
        let wants_mark = is_occupied == Some(true);
        if !wants_mark {
            // The confirmation ends before the request is sent, because a request can take effect and still fail.
            send_if_changed(&confirmed, false);
        }
        let renewed = lease.renew(is_occupied).await;
        match &renewed {
            Ok(state) => {
                send_if_changed(&confirmed, wants_mark && !state.is_closing);
                if !was_reachable {
                    tracing::info!("the hub is back");
                }
            }
            Err(error) if was_reachable && error.is_denied() => {
                tracing::error!(%error, "the hub refuses this agent; to rejoin, run `pilotage cluster register` again");
            }
            Err(error) if was_reachable => tracing::warn!(%error, "the hub is away; the cluster keeps what it has"),
            Err(_) => {}
        }
        was_reachable = renewed.is_ok();
        HUB_REACHABLE.set([], f64::from(was_reachable));
        let is_up_to_date = was_reachable && wants_mark == *confirmed.borrow();
        tokio::select! {
            () = tokio::time::sleep(if is_up_to_date { interval } else { RETRY_DELAY.min(interval) }) => {}
            Ok(()) = requested.changed() => {}
        }
    }
}

fn send_if_changed<T: Copy + PartialEq>(sender: &watch::Sender<T>, value: T) {
    sender.send_if_modified(|current| std::mem::replace(current, value) != value);
}
