//! `pilotage cluster remove`: deregisters a cluster and revokes its agent's access.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_agent::DELEGATED_BY;
use pilotage_crds::names;
use serde_json::json;

use super::ClusterHandle;
use super::access::{has_objects_in_cluster, lease};
use crate::cluster::missing;
use crate::output::{Exit, eprint};
use crate::poll::poll;

/// How long to wait for a live agent to delete the gateways and keys from its cluster.
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) async fn run(handle: &ClusterHandle) -> anyhow::Result<Exit> {
    let secret = handle.hub.get(&handle.id()).await?.unwrap_or_default();
    let labels = &secret["metadata"]["labels"];
    // A Secret that Argo CD also uses is kept.
    let deletes_secret = labels[names::CLUSTER] == "true" && labels[names::ARGO_SECRET_TYPE] != "cluster";
    let registered = handle.find().await?.map(|(_, cluster)| cluster.mailbox.clone());
    let mailbox = match &registered {
        Some(mailbox) => Some(mailbox.clone()),
        // The Secret may have gone missing, or an earlier run may have stopped half way.
        None => {
            let remembered =
                missing(&handle.hub, &[], &handle.settings).await?.into_iter().find(|(key, _)| *key == handle.key);
            remembered.map(|(_, cluster)| cluster.mailbox.clone()).or(handle.mailboxes_with_accounts().await?.pop())
        }
    };
    let Some(mailbox) = mailbox else {
        if deletes_secret {
            handle.hub.delete(&handle.id(), None).await?;
        }
        handle.delete_accounts(None).await?;
        eprint(format_args!("nothing to remove: {}", handle.not_registered().await));
        return Ok(Exit::Success);
    };
    let reader = handle.mailbox_reader(&mailbox, CLEANUP_TIMEOUT).await.ok();
    let read_lease = async || reader.as_ref()?.get(&lease(&mailbox)).await.ok().flatten();
    // Read the Lease now. The hub may delete the mailbox at any later moment, whether or not the cluster is clean.
    let mut last = read_lease().await;
    if registered.is_some() {
        // Mark the removal as intended, because the hub removes nothing when a Secret merely vanishes. The new epoch
        // gives a later registration a different mailbox, on which no old watch is open.
        let annotations = json!({names::REMOVED: "true", names::EPOCH: Timestamp::now().to_string()});
        handle.hub.merge(&handle.id(), &json!({"metadata": {"annotations": annotations}})).await?;
    }
    match handle.mark_closing(&mailbox).await {
        // The mailbox is already closed or was never opened, or the cluster never had an agent.
        Err(error) if error.is_denied() || error.is_not_found() => {}
        closed => closed?,
    }
    if deletes_secret {
        handle.hub.delete(&handle.id(), None).await?;
    }
    let finished = poll(CLEANUP_TIMEOUT, async || {
        let Some(lease) = read_lease().await else { return Ok(Some(())) };
        // Until the Lease is marked as closing, an agent with no objects could still apply a new Delivery.
        let is_closing = lease["metadata"]["annotations"][names::CLOSING].is_string();
        Ok((!has_objects_in_cluster(last.insert(lease)) && is_closing).then_some(()))
    });
    finished.await?;
    let is_clean = last.is_some_and(|lease| lease["metadata"]["annotations"][names::OCCUPIED].is_null());
    handle.delete_accounts(None).await?;

    eprint(format_args!("{} is removed, and its agent's access is revoked", handle.key));
    if !is_clean {
        let (selector, agent) = (handle.settings.instance().selector(), handle.agent_id());
        eprint(format_args!(
            "warning: its agent did not answer, so the cluster may still have gateways and keys. Find them there with\n\
             kubectl get gateways,secrets,configmaps,referencegrants -A -l {selector}\n\
             kubectl get ingresses,ingressclasses,secrets -A -l {DELEGATED_BY}={agent}"
        ));
    }
    Ok(Exit::Success)
}
