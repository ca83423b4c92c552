//! `pilotage cleanup`.
//!
//! With the hub gone, nothing here reaches a cluster or a DNS provider: an agent prunes nothing once it is
//! refused. The decisions stay, so that a later install carries on from them.

use std::time::Duration;

use anyhow::{Context, bail};
use jiff::Timestamp;
use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_hub::CLASS_FINALIZER;
use pilotage_planner::Settings;
use serde_json::{Value, json};

use super::{Installed, leader, leader_leases};
use crate::fields::{items, text};
use crate::flags::{Connection, Installation, time};
use crate::output::{Answer, print, tell};
use crate::poll::poll;

#[derive(clap::Args)]
pub(crate) struct CleanupArgs {
    /// How long to wait for the hub's Lease to run out
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time)]
    timeout: humantime::Duration,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    installation: Installation,
}

pub(crate) async fn cleanup(args: CleanupArgs) -> anyhow::Result<Answer> {
    let (client, settings) = (args.connection.connect().await?, args.installation.settings());
    let (controller, instance) = (&settings.controller_name, settings.instance());
    // In any namespace, so that a mistaken --hub-namespace cannot take a live hub's mailboxes.
    let hubs = Installed::list(&client, None).await?;
    if let Some(hub) = hubs.iter().find(|hub| hub.settings().controller_name == *controller) {
        bail!("the Deployment {} still runs {controller}; uninstall it first, as with `helm uninstall`", hub.key());
    }
    let leases = ended_leases(&client, &settings, args.timeout.into()).await?;

    for kind in [Kind::Gateway, Kind::ManagedZone] {
        for object in list(&client, Query::all(kind).metadata()).await? {
            release(&client, kind, &object, &instance.finalizer()).await?;
        }
    }
    for class in list(&client, Query::all(Kind::GatewayClass)).await? {
        if class["spec"]["controllerName"] == *controller {
            release(&client, Kind::GatewayClass, &class, CLASS_FINALIZER).await?;
        }
    }
    for mailbox in list(&client, Query::all(Kind::Namespace).labelled(instance.selector())).await? {
        close(&client, &mailbox).await?;
    }
    for lease in leases {
        delete(&client, ObjectId::new(Kind::Lease, Key::of(&lease))).await?;
    }
    tell(format_args!("nothing waits for {controller} any more. The clusters keep their gateways"));
    Ok(Answer::Yes)
}

/// The leaders' Leases, once none is held.
async fn ended_leases(client: &Client, settings: &Settings, timeout: Duration) -> anyhow::Result<Vec<Value>> {
    let query = leader_leases(settings);
    let ended = poll(timeout, async || {
        let leases = client.list(&query).await?;
        let has_ended = leases.iter().all(|lease| leader(lease, Timestamp::now()).is_none());
        Ok(has_ended.then_some(leases))
    });
    ended.await?.context("a hub still holds the leader's Lease; stop it, then run this again")
}

/// A kind whose CRD is already gone has no objects.
async fn list(client: &Client, query: Query) -> Result<Vec<Value>, Error> {
    client.list(&query).await.or_else(|error| if error.is_not_found() { Ok(Vec::new()) } else { Err(error) })
}

async fn release(client: &Client, kind: Kind, object: &Value, finalizer: &str) -> anyhow::Result<()> {
    let metadata = &object["metadata"];
    let (ours, others): (Vec<_>, Vec<_>) = items(&metadata["finalizers"]).iter().partition(|it| *it == finalizer);
    if ours.is_empty() {
        return Ok(());
    }
    let id = ObjectId::new(kind, Key::of(object));
    let patch = json!({"metadata": {"resourceVersion": metadata["resourceVersion"], "finalizers": others}});
    client.merge(&id, &patch).await.context("the cleanup is not complete; run it again")?;
    print(&format!("released {id}\n"))
}

/// The account goes first, since only the mailbox tells where it is.
async fn close(client: &Client, mailbox: &Value) -> anyhow::Result<()> {
    let name = Key::of(mailbox).name;
    if !names::is_mailbox(&name) || mailbox["metadata"]["deletionTimestamp"].is_string() {
        return Ok(());
    }
    if let Some(cluster) = Key::parse(text(&mailbox["metadata"]["annotations"][names::SOURCE])) {
        for kind in [Kind::ServiceAccount, Kind::RoleBinding, Kind::Role] {
            client.delete(&ObjectId::new(kind, Key::new(&cluster.namespace, &name)), None).await?;
        }
    }
    delete(client, ObjectId::new(Kind::Namespace, Key::global(name))).await
}

async fn delete(client: &Client, id: ObjectId) -> anyhow::Result<()> {
    client.delete(&id, None).await?;
    print(&format!("deleted {id}\n"))
}
