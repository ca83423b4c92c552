//! The agent: pulls its mailbox from the hub, applies it to its own cluster, and reports back.
//!
//! It runs no tenant code, and the hub never calls it. When the hub is away, nothing is removed.

mod apply;
mod counters;
mod credentials;
mod dispatch;
mod heartbeat;
mod incumbents;
mod ingress;
mod live;
mod outcome;
mod ownership;
mod parcel;
mod prune;
mod references;
mod report;
mod session;
mod strays;
mod view;
mod wanted;
mod withdrawals;

use std::collections::BTreeSet;
use std::time::Duration;

use pilotage_client::{Client, Query, Update};
use pilotage_crds::{Key, Kind};
use tokio::sync::{mpsc, watch};

pub use crate::credentials::{Credentials, TOKEN_LIFETIME};
pub use crate::heartbeat::VERSION_ANNOTATION;
pub use crate::ingress::DELEGATED_BY;

/// The kinds that any Gateway may need, those that others name first.
const CORE_KINDS: [Kind; 4] = [Kind::Secret, Kind::ConfigMap, Kind::ReferenceGrant, Kind::Gateway];

/// How many objects are written at once.
const AT_ONCE: usize = 8;

/// How an agent runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The Secret in its own cluster with its [`Credentials`].
    pub credentials: Key,
    /// How often it tells the hub that it is alive.
    pub heartbeat: Duration,
    /// The age at which it swaps its token for a new one.
    pub renew_after: Duration,
    /// The kinds of attached policy that it applies, besides [`Kind::ATTACHED`].
    pub attached_kinds: Vec<Kind>,
}

impl Options {
    /// Options with a heartbeat every 30 s and a new token every day.
    pub fn new(credentials: Key) -> Self {
        Self {
            credentials,
            heartbeat: Duration::from_secs(30),
            renew_after: Duration::from_secs(24 * 60 * 60),
            attached_kinds: Vec::new(),
        }
    }

    /// The kinds that the agent applies, in that order. It refuses any other.
    fn kinds(&self) -> Vec<Kind> {
        let attached: BTreeSet<Kind> = Kind::ATTACHED.iter().chain(&self.attached_kinds).copied().collect();
        let mut kinds: Vec<Kind> =
            CORE_KINDS.into_iter().chain([Kind::ListenerSet, Kind::Limitador]).chain(attached).collect();
        // An AuthPolicy comes before its Gateway, and so goes after it.
        kinds.retain(|kind| *kind != Kind::AuthPolicy);
        kinds.insert(CORE_KINDS.len() - 1, Kind::AuthPolicy);
        kinds
    }
}

/// Runs the agent in `cluster` until the future is dropped.
///
/// It starts afresh whenever its credentials change: when it has renewed its token, or the cluster
/// was registered again.
pub async fn run(cluster: Client, options: Options) {
    let (sender, mut updates) = mpsc::channel(16);
    cluster.watch(
        Query::all(Kind::Secret).within(Some(&options.credentials.namespace)).named(&options.credentials.name),
        (),
        sender,
    );
    let mut current = None;
    loop {
        let changed = next_credentials(&mut updates, current.clone(), &options.credentials);
        let serve = async {
            if let Some(credentials) = &current
                && let Err(error) = serve(&cluster, credentials, &options).await
            {
                tracing::error!(%error, "the credentials cannot be used; run `pilotage cluster register` again");
            }
            std::future::pending().await
        };
        current = Some(tokio::select! {
            credentials = changed => credentials,
            never = serve => never,
        });
    }
}

async fn next_credentials(
    updates: &mut mpsc::Receiver<((), Update)>,
    current: Option<Credentials>,
    secret: &Key,
) -> Credentials {
    let lack = |what: &str| {
        tracing::error!(%secret, "this Secret {what}");
        if current.is_none() {
            pilotage_telemetry::set_readiness(Err(format!("the Secret {secret} {what}")));
        }
    };
    while let Some(((), update)) = updates.recv().await {
        match update {
            Update::Found(object) | Update::Written(object) => match Credentials::from_secret(&object) {
                Some(credentials) if Some(&credentials) != current.as_ref() => return credentials,
                Some(_) => {}
                None => lack("holds no credentials; run `pilotage cluster register` again"),
            },
            Update::Listed(keys) if keys.is_empty() => {
                lack("does not exist; apply what `pilotage cluster register` prints");
            }
            _ => {}
        }
    }
    std::future::pending().await
}

async fn serve(cluster: &Client, credentials: &Credentials, options: &Options) -> Result<(), pilotage_client::Error> {
    let manager = credentials.instance().field_manager();
    let hub = Client::with_token(&credentials.hub, &credentials.token).await?.managed_by(&manager);
    let cluster = cluster.managed_by(&manager).in_small_pages();
    tracing::info!(hub = credentials.hub.server, mailbox = credentials.mailbox, "pulling");
    let (wanted, next_wanted) = watch::channel(None);
    let (grant, granted) = watch::channel(false);
    let occupancy = heartbeat::Occupancy { wanted, granted };
    let (orders, next_orders) = watch::channel(None);
    let (findings, next_findings) = watch::channel(None);
    tokio::join!(
        session::run(
            &hub,
            &cluster,
            credentials,
            options,
            ingress::Link { orders, findings: next_findings },
            occupancy
        ),
        ingress::run(&cluster, credentials, next_orders, findings),
        heartbeat::run(&hub, &credentials.mailbox, options.heartbeat, next_wanted, grant),
        credentials::renew(&hub, &cluster, credentials, options),
    );
    Ok(())
}
