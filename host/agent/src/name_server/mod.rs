//! Makes the agent of a shared cluster a name server of the Embedded zones.
//!
//! The server is the hub's, and so is the way in which it fails over without the leader. This module gives it its zones:
//! at first from the agent's own cluster, and then from the mailbox. It goes on while the agent's credentials change.

mod announce;
mod pull;
mod store;

use std::collections::BTreeSet;

use pilotage_client::{Client, Error};
use pilotage_crds::Cause;
use pilotage_dns::{Embedded, Provider, Server, ZoneFile};
use tokio::sync::Mutex;

pub(crate) use self::announce::announce;
use self::store::Store;
use crate::apply_result::RETRY_DELAY;
use crate::options::{MAX_PROBES, Options};

/// An agent's server has the zones of one hub, so they all have the same owner.
const OWNER: &str = "hub";

pub(crate) struct NameServer<'a> {
    server: &'a Server,
    options: &'a Options,
    store: Store<'a>,
    /// The domains that are served.
    domains: Mutex<BTreeSet<String>>,
}

impl<'a> NameServer<'a> {
    /// Gives the server the stored zones. Returns `None` if the agent is no name server.
    pub(crate) async fn load(cluster: &'a Client, options: &'a Options) -> Option<Self> {
        let server = &options.name_server.as_ref()?.server;
        let store = Store { cluster, owner: &options.credentials };
        let zones = loop {
            match store.load().await {
                Ok(zones) => break zones,
                Err(error) => tracing::warn!(%error, "cannot read the stored zones; trying again"),
            }
            tokio::time::sleep(RETRY_DELAY).await;
        };
        let name_server = Self { server, options, store, domains: Mutex::default() };
        for zone in &zones {
            if let Err(error) = name_server.serve(zone).await {
                tracing::warn!(domain = zone.domain, %error, "a stored zone is not served");
            }
        }
        options.addresses.learn(cluster).await;
        Some(name_server)
    }

    /// Answers queries, and fails over whenever the leader is not heard. This never returns.
    pub(crate) async fn run(&self) {
        let open = async {
            // The first wait is for the leader's heartbeat, which never comes if the hub cannot be reached.
            self.server.until_probed().await;
            self.server.expect_leader();
            self.server.until_probed().await;
            self.server.set_ready();
            // The Service sends queries only to a Pod that is ready, and they matter most while the hub is away.
            pilotage_telemetry::set_readiness(Ok(()));
        };
        tokio::join!(open, self.server.monitor(self.options.addresses, MAX_PROBES));
    }

    async fn serve(&self, zone: &ZoneFile) -> Result<Embedded, pilotage_dns::Error> {
        let provider = self.server.provider(&zone.domain, OWNER, &zone.name_servers, &zone.addresses)?;
        provider.ensure_zone(None, false).await?;
        self.domains.lock().await.insert(zone.domain.clone());
        provider.sync(&zone.content).await?;
        Ok(provider)
    }

    /// Stops serving the zones that `is_kept` does not pick, and removes them from the cluster.
    async fn retain(&self, is_kept: impl Fn(&String) -> bool, cause: Cause) -> Result<(), Error> {
        let mut domains = self.domains.lock().await;
        for domain in Vec::from_iter(domains.iter().filter(|domain| !is_kept(domain)).cloned()) {
            self.server.remove_zone(&domain);
            self.store.remove(&domain, cause).await?;
            domains.remove(&domain);
        }
        Ok(())
    }
}
