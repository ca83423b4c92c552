//! The hub: a set of Kubernetes controllers that feed the planner and write what it decides.
//!
//! ```text
//! watches ─► cache ─► queues of Work ─► one controller for each variant ─► writer ─► API server
//!              ▲                                                              │
//!              └─────────────────── the answer to each write ─────────────────┘
//! ```
//!
//! | Controller | What it writes |
//! |---|---|
//! | `gateway` | GatewayPlacements, DNSRecords, Deliveries, ProbeSets, copies of Secrets, decisions for deployers, and the Gateway's labels and status |
//! | `zone` | Records at DNS providers, ZoneCopies, and the status of ManagedZones and DNSRecords |
//! | `issuer` | The embedded CA, issued Secrets and cert-manager Certificates |
//! | `mailbox` | Each cluster's Namespace, Lease and RoleBinding |
//! | `registration` | Annotations and Events on cluster Secrets |
//! | `tenant` | Labels and annotations on Namespaces |
//! | `class`, `policy`, `attachment`, `route`, `plugin`, `view` | The status of their objects |
//!
//! `hub` wires the controllers together, and `context` lists what they share. `runner` explains how one tenant's
//! slow code is kept from delaying the others.
//!
//! Nothing is reconciled until every kind has been listed once. Nothing that matters lives only in memory, so the
//! process can be killed at any point. Of several replicas only the leader writes; see `leadership`.

mod api;
mod attachment;
mod cache;
mod class;
mod context;
mod election;
mod error;
mod gateway;
mod hub;
mod issuer;
mod kinds;
mod leadership;
mod lease;
mod mailbox;
mod metered;
mod metrics;
mod options;
mod plans;
mod plugin;
mod policy;
mod queue;
mod registration;
mod route;
mod runner;
mod sources;
mod tenant;
#[cfg(test)]
mod testing;
mod time;
mod view;
mod webhook;
mod work;
mod writer;
mod zone;

use std::sync::Arc;

use pilotage_client::{Client, Fence};

pub use crate::class::CLASS_FINALIZER;
pub use crate::election::leader_lease;
use crate::hub::Hub;
pub use crate::options::Options;
pub use crate::plugin::PluginOptions;
pub use crate::webhook::WebhookOptions;

/// Runs the hub until `stop` completes, and then hands the leadership over to a standby.
pub async fn run(client: Client, mut options: Options, stop: impl Future<Output = ()>) {
    let fence = Fence::default();
    let unfenced_client = client.managed_by(&options.settings.instance().field_manager()).with_bounded_parsing();
    let client = unfenced_client.with_fence(&fence);
    let (webhook_options, lease_duration, linger) = (options.webhook.take(), options.leader_lease, options.linger);
    let (external_dns, addresses) = (zone::external_dns_through(client.clone()), options.addresses);
    let hub = Arc::new(Hub::new(Arc::new(client.clone()), fence, external_dns, options));
    metrics::export(&hub);

    let serve_webhook = async {
        if let Some(options) = &webhook_options {
            webhook::run(&hub.context, &client, options).await;
        }
    };
    let reconcile = async {
        addresses.learn(&client).await;
        hub.run(&client).await;
    };
    let campaign = async {
        election::run(&hub, &unfenced_client, lease_duration, stop).await;
        tokio::time::sleep(linger).await;
    };
    // The election and the watches both change the role. They share this task so that they never do so at once.
    tokio::select! {
        _ = async { tokio::join!(reconcile, serve_webhook) } => {}
        () = campaign => {}
    }
}
