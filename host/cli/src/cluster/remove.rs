//! `pilotage cluster remove`.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_agent::DELEGATED_BY;
use pilotage_crds::names;
use serde_json::json;

use super::Handle;
use super::access::{is_occupied, lease};
use crate::cluster::missing;
use crate::output::{Answer, tell};
use crate::poll::poll;

/// How long an agent that seems alive gets to take the gateways and keys out of its cluster.
const GRACE: Duration = Duration::from_secs(5);

pub(super) async fn run(handle: &Handle) -> anyhow::Result<Answer> {
    let secret = handle.hub.get(&handle.id()).await?.unwrap_or_default();
    let labels = &secret["metadata"]["labels"];
    // Argo CD still needs its Secret.
    let deletes_secret = labels[names::CLUSTER] == "true" && labels[names::ARGO_SECRET_TYPE] != "cluster";
    let registered = handle.find().await?.map(|(_, cluster)| cluster.mailbox.clone());
    let mailbox = match &registered {
        Some(mailbox) => Some(mailbox.clone()),
        // Its Secret may have gone missing, or an earlier run may have stopped half way.
        None => {
            let remembered =
                missing(&handle.hub, &[], &handle.settings).await?.into_iter().find(|(key, _)| *key == handle.key);
            remembered.map(|(_, cluster)| cluster.mailbox.clone()).or(handle.granted().await?.pop())
        }
    };
    let Some(mailbox) = mailbox else {
        if deletes_secret {
            handle.hub.delete(&handle.id(), None).await?;
        }
        handle.revoke(None).await?;
        tell(format_args!("nothing to remove: {}", handle.not_registered().await));
        return Ok(Answer::Yes);
    };
    let reader = handle.mailbox_reader(&mailbox, GRACE).await.ok();
    let read_lease = async || reader.as_ref()?.get(&lease(&mailbox)).await.ok().flatten();
    // The mailbox may go at any moment after this, and that says nothing of the cluster.
    let mut last = read_lease().await;
    if registered.is_some() {
        // A Secret that only vanishes removes nothing. The epoch gives a later registration a mailbox that no old
        // watch is open on.
        let annotations = json!({names::REMOVED: "true", names::EPOCH: Timestamp::now().to_string()});
        handle.hub.merge(&handle.id(), &json!({"metadata": {"annotations": annotations}})).await?;
    }
    match handle.close(&mailbox).await {
        // The mailbox is closed already, or was never opened, or the cluster has never had an agent.
        Err(error) if error.is_denied() || error.is_not_found() => {}
        closed => closed?,
    }
    if deletes_secret {
        handle.hub.delete(&handle.id(), None).await?;
    }
    let finished = poll(GRACE, async || {
        let Some(lease) = read_lease().await else { return Ok(Some(())) };
        // Until it is marked, an agent with nothing may still take a Delivery.
        let is_closing = lease["metadata"]["annotations"][names::CLOSING].is_string();
        Ok((!is_occupied(last.insert(lease)) && is_closing).then_some(()))
    });
    finished.await?;
    let is_clean = last.is_some_and(|lease| lease["metadata"]["annotations"][names::OCCUPIED].is_null());
    handle.revoke(None).await?;

    tell(format_args!("{} is removed, and its agent's access is revoked", handle.key));
    if !is_clean {
        let (selector, agent) = (handle.settings.instance().selector(), handle.agent_id());
        tell(format_args!(
            "warning: its agent did not answer, so the cluster may still have gateways and keys. Find them there with\n\
             kubectl get gateways,secrets,configmaps,referencegrants -A -l {selector}\n\
             kubectl get ingresses,ingressclasses,secrets -A -l {DELEGATED_BY}={agent}"
        ));
    }
    Ok(Answer::Yes)
}
