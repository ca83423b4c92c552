//! Renews the agent's Lease on the hub, and records in it the cluster's properties, and whether the agent has objects
//! there.
//!
//! When a cluster is removed, the hub deletes its mailbox at once unless the Lease is marked as occupied. So the agent
//! must set that mark before it applies its first object, or the object could be left behind.

use std::time::Duration;

use pilotage_client::Client;
use pilotage_model::properties::{MAX_PROPERTIES, MAX_REPORT_BYTES, Properties};
use pilotage_model::text::some_of;
use pilotage_telemetry::Gauge;
use tokio::sync::watch;

use crate::lease::AgentLease;
use crate::properties::Facts;

const RETRY_DELAY: Duration = Duration::from_secs(2);
/// The first heartbeat lets the hub place gateways on the cluster, so it waits this long for the properties.
const FIRST_REPORT_WAIT: Duration = Duration::from_secs(3);
/// Nodes come and go in bursts, which are reported as one change.
const REPORT_DELAY: Duration = Duration::from_millis(500);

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
pub(crate) fn task(
    hub: &Client,
    mailbox: &str,
    interval: Duration,
    facts: watch::Receiver<Option<Facts>>,
) -> (Occupancy, impl Future<Output = ()>) {
    let (request_sender, request_receiver) = watch::channel(None);
    let (confirmation_sender, confirmation_receiver) = watch::channel(false);
    let occupancy = Occupancy { requested: request_sender, confirmed: confirmation_receiver };
    (occupancy, run(AgentLease::new(hub, mailbox), interval, request_receiver, confirmation_sender, facts))
}

async fn run(
    lease: AgentLease<'_>,
    interval: Duration,
    mut requested: watch::Receiver<Option<bool>>,
    confirmed: watch::Sender<bool>,
    mut facts: watch::Receiver<Option<Facts>>,
) {
    // Without facts in time, the first heartbeat goes without them.
    let _ = tokio::time::timeout(FIRST_REPORT_WAIT, facts.wait_for(Option::is_some)).await;
    let (mut was_reachable, mut left_out) = (true, Vec::new());
    // A report builds on the last one, so it waits until the Lease has been read.
    let mut reported = lease.get().await.ok().flatten().map(|state| state.properties);
    loop {
        let is_occupied = *requested.borrow_and_update();
        let wants_mark = is_occupied == Some(true);
        if !wants_mark {
            // The confirmation ends before the request is sent, because a request can take effect and still fail.
            send_if_changed(&confirmed, false);
        }
        let changed = reported
            .as_ref()
            .and_then(|reported| changed_properties(facts.borrow().as_ref()?, reported.as_ref(), &mut left_out));
        let renewed = lease.renew(is_occupied, changed.as_ref()).await;
        match &renewed {
            Ok(state) => {
                send_if_changed(&confirmed, wants_mark && !state.is_closing);
                reported = Some(state.properties.clone());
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
        let has_changed = async {
            let last = reported.as_ref().and_then(Option::as_ref);
            let is_new = |facts: &Option<Facts>| {
                facts.as_ref().is_some_and(|facts| changed_properties(facts, last, &mut left_out).is_some())
            };
            let has_changed = facts.wait_for(is_new).await.is_ok();
            tokio::time::sleep(REPORT_DELAY).await;
            has_changed
        };
        tokio::select! {
            true = has_changed, if was_reachable => {}
            () = tokio::time::sleep(if is_up_to_date { interval } else { RETRY_DELAY.min(interval) }) => {}
            Ok(()) = requested.changed() => {}
        }
    }
}

/// The properties to report, unless the Lease has them already. `left_out` are the keys that were last warned of.
fn changed_properties(facts: &Facts, reported: Option<&Properties>, left_out: &mut Vec<String>) -> Option<Properties> {
    let report = facts.report(reported.unwrap_or(&Properties::new()));
    if report.left_out != *left_out && !report.left_out.is_empty() {
        tracing::warn!(
            keys = some_of(&report.left_out),
            "properties are left out; there can be {MAX_PROPERTIES} with {MAX_REPORT_BYTES} bytes, and keys like those of labels"
        );
    }
    *left_out = report.left_out;
    Some(report.properties).filter(|properties| Some(properties) != reported)
}

fn send_if_changed<T: Copy + PartialEq>(sender: &watch::Sender<T>, value: T) {
    sender.send_if_modified(|current| std::mem::replace(current, value) != value);
}
