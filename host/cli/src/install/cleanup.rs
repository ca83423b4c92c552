//! `pilotage cleanup`: removes the finalizers, mailboxes and accounts that an uninstalled hub left.
//!
//! Nothing changes in a cluster or at a DNS provider, because an agent that loses access prunes nothing. The stored
//! decisions are kept, so that a later install continues from them.

use std::time::Duration;

use anyhow::{Context, bail};
use jiff::Timestamp;
use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_hub::CLASS_FINALIZER;
use pilotage_planner::Settings;
use serde_json::{Value, json};

use super::{InstalledHub, leader, leader_leases};
use crate::fields::{items, text};
use crate::flags::{Connection, Installation, time};
use crate::output::{Exit, eprint, print};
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

pub(crate) async fn cleanup(args: CleanupArgs) -> anyhow::Result<Exit> {
    let (client, settings) = (args.connection.connect().await?, args.installation.settings());
    let (controller, instance) = (&settings.controller_name, settings.instance());
    // Search every namespace, so that a wrong --hub-namespace cannot delete the mailboxes of a running hub.
    let hubs = InstalledHub::list(&client, None).await?;
    if let Some(hub) = hubs.iter().find(|hub| hub.settings().controller_name == *controller) {
        bail!("the Deployment {} still runs {controller}; uninstall it first, as with `helm uninstall`", hub.key());
    }
    let leases = wait_for_expired_leases(&client, &settings, args.timeout.into()).await?;

    for kind in [Kind::Gateway, Kind::ManagedZone] {
        for object in list(&client, Query::all(kind).metadata()).await? {
            remove_finalizer(&client, kind, &object, &instance.finalizer()).await?;
        }
    }
    for class in list(&client, Query::all(Kind::GatewayClass)).await? {
        if class["spec"]["controllerName"] == *controller {
            remove_finalizer(&client, Kind::GatewayClass, &class, CLASS_FINALIZER).await?;
        }
    }
    for mailbox in list(&client, Query::all(Kind::Namespace).labelled(instance.selector())).await? {
        delete_mailbox(&client, &mailbox).await?;
    }
    for lease in leases {
        delete(&client, ObjectId::new(Kind::Lease, Key::of(&lease))).await?;
    }
    eprint(format_args!("nothing waits for {controller} any more. The clusters keep their gateways"));
    Ok(Exit::Success)
}

/// Waits until no leader Lease is held, and returns those Leases.
async fn wait_for_expired_leases(
    client: &Client,
    settings: &Settings,
    timeout: Duration,
) -> anyhow::Result<Vec<Value>> {
    let query = leader_leases(settings);
    let ended = poll(timeout, async || {
        let leases = client.list(&query).await?;
        let has_ended = leases.iter().all(|lease| leader(lease, Timestamp::now()).is_none());
        Ok(has_ended.then_some(leases))
    });
    ended.await?.context("a hub still holds the leader's Lease; stop it, then run this again")
}

/// Lists objects. A kind whose CRD has already been deleted counts as having no objects.
async fn list(client: &Client, query: Query) -> Result<Vec<Value>, Error> {
    client.list(&query).await.or_else(|error| if error.is_not_found() { Ok(Vec::new()) } else { Err(error) })
}

async fn remove_finalizer(client: &Client, kind: Kind, object: &Value, finalizer: &str) -> anyhow::Result<()> {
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

/// Deletes a mailbox and its agent's account. The account goes first, because only the mailbox records where it is.
async fn delete_mailbox(client: &Client, mailbox: &Value) -> anyhow::Result<()> {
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
