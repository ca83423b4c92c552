//! `pilotage cluster remove`.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::names;
use serde_json::json;

use super::access::lease;
use super::{Handle, poll};
use crate::output::{Answer, tell};

/// How long an agent that seems alive gets to take the gateways and keys out of its cluster.
const GRACE: Duration = Duration::from_secs(5);

pub(super) async fn run(handle: &Handle) -> anyhow::Result<Answer> {
    let Some((secret, cluster)) = handle.find().await? else {
        // An earlier run may have stopped half way.
        handle.revoke(None).await?;
        tell(format_args!("nothing to remove: {}", handle.not_registered().await));
        return Ok(Answer::Yes);
    };
    let reader = handle.mailbox_reader(&cluster.mailbox).await.ok();
    if secret["metadata"]["labels"][names::ARGO_SECRET_TYPE] == "cluster" {
        // Argo CD still needs its Secret. The epoch gives a later registration a mailbox that no old watch is open on.
        let annotations = json!({names::REMOVED: "true", names::EPOCH: Timestamp::now().to_string()});
        handle.hub.merge(&handle.id(), &json!({"metadata": {"annotations": annotations}})).await?;
    } else {
        handle.hub.delete(&handle.id(), None).await?;
    }

    let is_clean = poll(GRACE, async || {
        let Some(reader) = &reader else { return Ok(Some(false)) };
        let lease = reader.get(&lease(&cluster.mailbox)).await.ok().flatten().unwrap_or_default();
        let annotations = &lease["metadata"]["annotations"];
        let is_clean = annotations[names::OCCUPIED].is_null();
        Ok((is_clean || annotations[names::SILENT].is_string()).then_some(is_clean))
    });
    let is_clean = is_clean.await?.unwrap_or_default();
    handle.revoke(None).await?;

    tell(format_args!("{} is removed, and its agent's access is revoked", handle.key));
    if !is_clean {
        let selector = handle.settings.instance().selector();
        tell(format_args!(
            "warning: its agent did not answer, so the cluster may still have gateways and keys. Find them there with\n\
             kubectl get gateways,secrets,configmaps,referencegrants -A -l {selector}"
        ));
    }
    Ok(Answer::Yes)
}
