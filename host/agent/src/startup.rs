//! Waits for the agent's credentials, and runs the agent's tasks for as long as those credentials are current.

use pilotage_client::{Client, Error, Query, Update};
use pilotage_crds::{Key, Kind};
use tokio::sync::mpsc;

use crate::credentials::{self, Credentials};
use crate::lease::AgentLease;
use crate::name_server::{self, NameServer};
use crate::options::Options;
use crate::{heartbeat, ingress, probes, properties, session};

/// Runs the agent in `cluster` until the future is dropped.
///
/// The agent restarts its tasks whenever its credentials change, which happens when it renews its token and when the
/// cluster is registered again.
pub async fn run(cluster: Client, options: Options) {
    match NameServer::load(&cluster, &options).await {
        Some(server) => tokio::join!(server.run(), follow_credentials(&cluster, &options, Some(&server))).0,
        None => follow_credentials(&cluster, &options, None).await,
    }
}

async fn follow_credentials(cluster: &Client, options: &Options, name_server: Option<&NameServer<'_>>) {
    let secret = &options.credentials;
    let (sender, mut updates) = mpsc::channel(16);
    cluster.watch(Query::all(Kind::Secret).within(Some(&secret.namespace)).named(&secret.name), (), sender);
    let mut current = None;
    loop {
        let changed = next_credentials(&mut updates, current.clone(), secret);
        let tasks = async {
            if let Some(credentials) = &current
                && let Err(error) = run_tasks(cluster, credentials, options, name_server).await
            {
                tracing::error!(%error, "the credentials cannot be used; run `pilotage cluster register` again");
            }
            std::future::pending().await
        };
        current = Some(tokio::select! {
            credentials = changed => credentials,
            never = tasks => never,
        });
    }
}

/// Waits until the Secret contains valid credentials that differ from the `current` ones.
async fn next_credentials(
    updates: &mut mpsc::Receiver<((), Update)>,
    current: Option<Credentials>,
    secret: &Key,
) -> Credentials {
    let report = |problem: &str| {
        tracing::error!(%secret, "this Secret {problem}");
        // An agent that has credentials in memory goes on with them, so it stays ready.
        if current.is_none() {
            pilotage_telemetry::set_readiness(Err(format!("the Secret {secret} {problem}")));
        }
    };
    while let Some(((), update)) = updates.recv().await {
        match update {
            Update::Found(object) | Update::Written(object) => match Credentials::from_secret(&object) {
                Some(credentials) if Some(&credentials) != current.as_ref() => return credentials,
                Some(_) => {}
                None => report("holds no credentials; run `pilotage cluster register` again"),
            },
            Update::Listed(keys) if keys.is_empty() => {
                report("does not exist; apply what `pilotage cluster register` prints");
            }
            _ => {}
        }
    }
    std::future::pending().await
}

async fn run_tasks(
    cluster: &Client,
    credentials: &Credentials,
    options: &Options,
    name_server: Option<&NameServer<'_>>,
) -> Result<(), Error> {
    let manager = credentials.instance().field_manager();
    let hub = Client::with_token(&credentials.hub, &credentials.token).await?.managed_by(&manager);
    let cluster = cluster.managed_by(&manager).with_small_pages();
    tracing::info!(hub = credentials.hub.server, mailbox = credentials.mailbox, "pulling");
    let (facts, observer) = properties::task(&cluster, &options.credentials.namespace);
    let (occupancy, heartbeat) = heartbeat::task(&hub, &credentials.mailbox, options.heartbeat, facts);
    let (ingress_channels, ingress_controller) = ingress::task(&cluster, credentials);
    let pull_zones = async {
        if let Some(server) = name_server {
            server.pull(&hub, &credentials.mailbox).await;
        }
    };
    tokio::join!(
        session::run(&hub, &cluster, credentials, options, ingress_channels, occupancy),
        ingress_controller,
        heartbeat,
        observer,
        pull_zones,
        name_server::announce(&cluster, AgentLease::new(&hub, &credentials.mailbox), options),
        probes::run(&hub, &cluster, &credentials.mailbox, options.addresses),
        credentials::renew(&hub, &cluster, credentials, options),
    );
    Ok(())
}
