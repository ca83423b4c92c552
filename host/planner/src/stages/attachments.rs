//! The stage that decides which attached policies go to the clusters with a gateway.

use std::collections::HashMap;

use pilotage_crds::{Kind, ObjectId};
use pilotage_model::json::json_size;

use crate::attached::Attachment;
use crate::catalog::Inputs;
use crate::gateway::Gateway;
use crate::hold::{Blocker, Hold};
use crate::problem::FieldError;
use crate::schema::is_too_deep;
use crate::stages::context::Context;

/// Returns the gateway's attached policies, each with the reason if it is refused.
pub(crate) fn admit(context: &Context<'_>) -> Vec<Attachment> {
    let Inputs { gateway, settings, attached, .. } = context.inputs;
    let is_virtual = context.parameters.as_ref().is_ok_and(|parameters| parameters.ingress_class.is_some());
    let budget = settings.max_delivery_bytes / 8;
    let (mut total_bytes, mut bytes_by_namespace) = (0, HashMap::new());

    let mut attachments = attached.clone();
    let mut queue: Vec<_> = attachments.iter_mut().filter(|attachment| attachment.refusal.is_none()).collect();
    // The policies that a cluster already has go first, so that a new one cannot push them out.
    queue.sort_by_cached_key(|attachment| {
        !context.delivered_objects().any(|copy| copy.is_copy_of(&attachment.policy.id))
    });
    for Attachment { policy, refusal } in queue {
        let (size, namespace) = (json_size(&policy.object), &policy.id.key.namespace);
        let namespace_bytes: &mut usize = bytes_by_namespace.entry(namespace.clone()).or_default();
        let exceeds_share = *namespace != gateway.key().namespace && *namespace_bytes + size > budget / 4;
        if is_virtual {
            let message = "the gateway is virtual, so its clusters have no Gateway to attach to";
            *refusal = Some(FieldError::new("Unsupported", "spec.targetRef", message));
        } else if is_too_deep(&policy.object) {
            *refusal = Some(FieldError::new("Invalid", "spec", "it is nested too deeply; flatten it"));
        } else if exceeds_share || total_bytes + size > budget {
            let message = format!(
                "a gateway's attached policies can have {budget} bytes together, an eighth of --max-delivery-bytes, \
                 and those of one other namespace a quarter of that"
            );
            *refusal = Some(FieldError::new("LimitExceeded", "spec", message));
        } else {
            total_bytes += size;
            *namespace_bytes += size;
        }
    }
    attachments
}

/// The hold on a gateway whose own AuthPolicy is refused, since it must not be served without it. A refused policy from
/// another namespace holds nothing, or any namespace could hold the gateway.
pub(crate) fn refused_auth_policy(gateway: &Gateway, attachments: &[Attachment]) -> Option<Blocker> {
    let is_own = |id: &ObjectId| id.kind == Kind::AuthPolicy && id.key.namespace == gateway.key().namespace;
    let mut own = attachments.iter().filter(|attachment| is_own(&attachment.policy.id));
    Some(Blocker::held(Hold::AUTH_NOT_ENFORCED, own.find_map(Attachment::problem)?))
}
