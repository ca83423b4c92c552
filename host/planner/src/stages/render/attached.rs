//! Renders the objects that go with a Gateway: its attached policies and its ListenerSets.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::MetadataFilter;
use serde_json::{Value, json};

use super::built_in;
use super::built_in::new_object;
use super::checks::{check_targets, drop_refused_listeners};
use super::extras::ExtraObjects;
use super::input::RenderInput;
use super::referenced::ReferencedObjects;
use super::rendered::{REDIS_URL, RenderedDelivery, SecretCopy};
use super::transform::TransformChain;
use crate::fleet::Cluster;
use crate::gateway::Resolver;
use crate::hold::Blocker;
use crate::object_data::OPAQUE_SECRET;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;

/// An object that goes to the clusters with a Gateway. Every kind is transformed, checked and held in the same way.
pub(super) struct AttachedObject<'a> {
    id: &'a ObjectId,
    /// The object after the built-in step.
    base: Value,
    /// The Secrets that the object refers to, if it has listeners.
    references: Option<ReferencedObjects<'a>>,
}

impl<'a> AttachedObject<'a> {
    pub(super) fn all(context: &'a Context<'a>, input: &'a RenderInput<'a>) -> Vec<Self> {
        let policies = input.policies.iter().map(|policy| Self {
            id: &policy.id,
            base: built_in::copy(&policy.object, input.parameters, MetadataFilter::STRICT),
            references: None,
        });
        let sets = input.sets.iter().map(|(set, grants)| {
            let resolver = Resolver::new(&set.id, grants, context.lookup);
            let references = Some(ReferencedObjects::new(set, input.parameters, resolver));
            Self { id: &set.id, base: built_in::listener_set(set, input.parameters), references }
        });
        policies.chain(sets).collect()
    }

    fn render(&self, chain: &mut TransformChain<'_, '_>) -> Result<ExtraObjects, Blocker> {
        let mut object = chain.run(self.id.kind, self.base.clone(), |object| {
            check_targets(object, &self.base)?;
            self.references.as_ref().map_or(Ok(()), |references| references.check_permitted(object))
        })?;
        let mut extras = ExtraObjects::default();
        if let Some(references) = &self.references {
            if drop_refused_listeners(&mut object).is_err() {
                return Ok(extras);
            }
            extras = references.render(&mut object, chain)?;
        }
        extras.add(object, &self.id.key);
        Ok(extras)
    }
}

/// Renders all the attached objects for one cluster.
pub(super) fn render_attached(
    context: &Context<'_>,
    input: &RenderInput<'_>,
    attached: &[AttachedObject<'_>],
    cluster: &Cluster,
    chain: &mut TransformChain<'_, '_>,
) -> Result<ExtraObjects, Blocker> {
    let last = LazyCell::new(|| RenderedDelivery::last_good(context, cluster));
    let results: Vec<_> = attached.iter().map(|object| (object.id, object.render(chain))).collect();
    let mut extras = Vec::new();
    for (id, result) in results {
        extras.push(match result {
            Ok(rendered) => rendered,
            Err(blocker) => {
                spare_owner(blocker, id, input, chain)?;
                ExtraObjects::old_copy(id, last.as_ref())
            }
        });
    }
    extras.extend(input.refused_auth_policies.iter().map(|id| ExtraObjects::old_copy(id, last.as_ref())));
    Ok(ExtraObjects::default().join(extras))
}

/// Turns the failure to render another namespace's object into a warning. That namespace must not be able to hold the
/// whole Delivery, so only its own object stays as it was.
pub(super) fn spare_owner(
    blocker: Blocker,
    id: &ObjectId,
    input: &RenderInput<'_>,
    chain: &mut TransformChain<'_, '_>,
) -> Result<(), Blocker> {
    match blocker {
        Blocker::Held(hold) if id.key.namespace != input.gateway.key().namespace && !hold.is_transient() => {
            let Problem { object, field, message, .. } = hold.problem;
            chain.warnings().insert(object.warning(field, format!("{message} (on {id}, which stays as it was)")));
            Ok(())
        }
        blocker => Err(blocker),
    }
}

/// The objects that point a cluster's Limitador at the shared Redis, if the gateway has a rate limit and a Redis exists.
pub(super) fn limitador(
    context: &Context<'_>,
    input: &RenderInput<'_>,
    cluster: &Cluster,
    warnings: &mut BTreeSet<Problem>,
) -> ExtraObjects {
    let mut extras = ExtraObjects::default();
    if !input.policies.iter().any(|policy| policy.id.kind == Kind::RateLimitPolicy) {
        return extras;
    }
    let (redis, limitador) = (context.redis_of(cluster), &context.inputs.settings.limitador);
    let Some(data) = (context.lookup)(&redis) else { return extras };
    if data.get(REDIS_URL).is_none_or(<[u8]>::is_empty) {
        warnings
            .insert(redis.warning("data", format!("has no {REDIS_URL}, so each cluster counts for itself; add it")));
        return extras;
    }
    let secret_key = Key::new(&limitador.namespace, &redis.key.name);
    let storage = json!({"redis": {"configSecretRef": {"name": redis.key.name}}});
    extras.add(new_object(Kind::Secret, secret_key, json!({"type": OPAQUE_SECRET})), &redis.key);
    extras.add(new_object(Kind::Limitador, limitador.clone(), json!({"spec": {"storage": storage}})), &redis.key);
    extras.secrets.push(SecretCopy::new(redis.key, data, OPAQUE_SECRET));
    extras
}
