//! Tells the hub, in the Lease, at which addresses the agent is a name server.

use pilotage_client::{Client, Error, Query};
use pilotage_crds::Kind;
use pilotage_model::ManifestExt;
use pilotage_model::json::items;

use crate::apply_result::RETRY_DELAY;
use crate::lease::AgentLease;
use crate::options::{NameServerOptions, Options};

/// Keeps the Lease's annotation current. An agent that is no name server only removes what an earlier run has left.
pub(crate) async fn announce(cluster: &Client, lease: AgentLease<'_>, options: &Options) {
    loop {
        let is_done = update(cluster, &lease, options).await.unwrap_or_else(|error| {
            tracing::debug!(%error, "cannot tell the hub whether this is a name server");
            false
        });
        if is_done && options.name_server.is_none() {
            return;
        }
        tokio::time::sleep(if is_done { options.heartbeat } else { RETRY_DELAY }).await;
    }
}

/// Returns false while the addresses are unknown. The Lease then keeps those that it has.
async fn update(cluster: &Client, lease: &AgentLease<'_>, options: &Options) -> Result<bool, Error> {
    let wanted = match &options.name_server {
        Some(own) => Some(addresses(cluster, own, &options.credentials.namespace).await?.join(",")),
        None => None,
    };
    let Some(state) = lease.get().await?.filter(|_| wanted.as_deref() != Some("")) else { return Ok(false) };
    if state.name_server != wanted {
        lease.set_name_server(wanted.as_deref()).await?;
    }
    Ok(true)
}

async fn addresses(cluster: &Client, own: &NameServerOptions, namespace: &str) -> Result<Vec<String>, Error> {
    let Some(name) = own.service.as_ref().filter(|_| own.addresses.is_empty()) else {
        return Ok(own.addresses.clone());
    };
    let services = cluster.list(&Query::all(Kind::Service).within(Some(namespace)).named(name)).await?;
    let ingress = services.iter().flat_map(|service| items(&service.status()["loadBalancer"]["ingress"]));
    Ok(ingress.filter_map(|it| it["ip"].as_str().or(it["hostname"].as_str())).map(str::to_owned).collect())
}
