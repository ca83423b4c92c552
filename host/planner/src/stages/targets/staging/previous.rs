//! Keeps a cluster's last good revision in its Delivery, and gets it back from there.
//!
//! Only the objects that differ are kept. Whatever has changed in the others since then, such as a neighbour's
//! ListenerSet, thus stays when the cluster returns.

use std::collections::HashSet;
use std::sync::Arc;

use pilotage_crds::{DeliveryGateway, DeliverySpec, Key, Kind, PackedObject, PreviousRevision};

use crate::fleet::Cluster;
use crate::stages::context::Context;
use crate::stages::render::{RenderedDelivery, check_size, without_routes};
use crate::stages::targets::Target;

fn id_of(object: &PackedObject) -> String {
    object.id().map(ToString::to_string).unwrap_or_default()
}

/// Describes `good` by how it differs from `new`.
pub(super) fn record(good: &DeliverySpec, new: &RenderedDelivery, rollout: &str) -> PreviousRevision {
    let unchanged: HashSet<&PackedObject> = new.objects.iter().collect();
    let ids: HashSet<_> = good.objects.iter().map(PackedObject::id).collect();
    PreviousRevision {
        replaced_by: rollout.to_owned(),
        revision: good.revision.clone(),
        generation: good.gateway.generation,
        objects: good.objects.iter().filter(|object| !unchanged.contains(object)).cloned().collect(),
        lacks: new.objects.iter().filter(|object| !ids.contains(&object.id())).map(id_of).collect(),
        transformed_by: good.transformed_by.clone(),
        shared_transforms: good.shared_transforms.clone(),
        merged_sets: good.merged_sets.clone(),
        route_selectors: good.route_selectors.clone(),
        delegation: good.delegation.clone(),
    }
}

/// Gives a target its last good revision, if that and its baseline fit in one Delivery beside `objects`.
pub(super) fn store_within(limit: usize, target: &mut Target, previous: PreviousRevision, objects: &[PackedObject]) {
    fn size(value: &impl serde::Serialize) -> usize {
        serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
    }
    let objects = without_routes(objects);
    if check_size(objects.clone(), limit.saturating_sub(size(&target.baseline))).is_err() {
        target.baseline = None;
    }
    let room = limit.saturating_sub(size(&target.baseline) + size(&previous.lacks));
    let fits = check_size(objects.chain(&previous.objects), room).is_ok();
    target.previous = fits.then(|| Box::new(previous));
}

/// The Delivery that a cluster had before `stored`.
pub(super) fn restore(stored: &DeliverySpec) -> Option<DeliverySpec> {
    let previous = stored.previous.as_deref()?;
    let replaced: HashSet<String> = previous.objects.iter().map(id_of).chain(previous.lacks.iter().cloned()).collect();
    let unchanged = stored.objects.iter().filter(|object| !replaced.contains(&id_of(object)));
    let mut objects: Vec<PackedObject> = previous.objects.iter().chain(unchanged).cloned().collect();
    // Agents expect the Gateway first.
    objects.sort_by_key(|object| !object.is(Kind::Gateway));
    DeliverySpec::sort_routes(&mut objects);
    Some(DeliverySpec {
        gateway: DeliveryGateway { generation: previous.generation, ..stored.gateway.clone() },
        cluster: stored.cluster.clone(),
        objects,
        parts: stored.parts.clone(),
        names: stored.names.clone(),
        delivered_secrets_only: stored.delivered_secrets_only,
        transformed_by: previous.transformed_by.clone(),
        delegation: previous.delegation.clone(),
        revision: previous.revision.clone(),
        shared_transforms: previous.shared_transforms.clone(),
        merged_sets: previous.merged_sets.clone(),
        route_selectors: previous.route_selectors.clone(),
        previous: None,
        baseline: None,
    })
}

/// Keeps in the mailbox the keys that only the last good revision has, since their Secrets may be deleted meanwhile.
pub(super) fn keep_keys(context: &Context<'_>, target: &mut Target) {
    let (Some(previous), Some(rendered)) = (&target.previous, &mut target.rendered) else { return };
    let in_use: HashSet<&Key> = rendered.secrets.iter().map(|secret| &secret.key).collect();
    let is_spare =
        |object: &&PackedObject| object.is(Kind::Secret) && object.source().is_some_and(|key| !in_use.contains(key));
    let objects: Vec<PackedObject> = previous.objects.iter().filter(is_spare).cloned().collect();
    if objects.is_empty() {
        return;
    }
    let mut spare =
        RenderedDelivery::of_earlier(context, &target.cluster, &DeliverySpec { objects, ..DeliverySpec::default() });
    // Nothing has checked the names on a newer key, so the mailbox keeps just the copy that it has.
    spare.withhold_secrets(|_| true);
    Arc::make_mut(rendered).secrets.extend(spare.secrets);
}

/// Whether every key of `earlier` can still be had, from the hub or from the cluster's mailbox.
pub(super) fn has_keys(
    context: &Context<'_>,
    cluster: &Cluster,
    earlier: &DeliverySpec,
    stored: &DeliverySpec,
) -> bool {
    let rendered = RenderedDelivery::of_earlier(context, cluster, earlier);
    let is_in_mailbox = |key: &Key| {
        context.gate.is_unfinished && context.last.secrets.contains(&key.to_string())
            || stored.objects.iter().any(|object| object.is(Kind::Secret) && object.source() == Some(key))
    };
    let named = earlier.objects.iter().filter(|object| object.is(Kind::Secret)).count();
    rendered.secrets.len() == named
        && rendered.secrets.iter().all(|secret| secret.has_data() || is_in_mailbox(&secret.key))
}
