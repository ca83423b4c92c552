//! Renders a gateway for one cluster after another, and reuses whatever the transforms leave alone.

use std::collections::HashMap;
use std::sync::Arc;

use pilotage_crds::{DeliverySpec, Kind, PackedObject};
use pilotage_model::{GatewaySpec, ManifestExt};
use serde_json::Value;

use super::attached::{AttachedObject, limitador, render_attached};
use super::built_in;
use super::built_in::mark;
use super::checks::{check_size, drop_refused_listeners, without_routes};
use super::extras::ExtraObjects;
use super::input::RenderInput;
use super::referenced::ReferencedObjects;
use super::rendered::RenderedDelivery;
use super::revision::{self, TransformDigests};
use super::routes::render_routes;
use super::steps::{Step, Steps};
use super::transform::{Transform, TransformChain, TransformState};
use crate::gateway::{Resolver, listener_refusals};
use crate::hold::{Blocker, Hold};
use crate::policy::Policy;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::{Context, Detail};

pub(super) struct Renderer<'a> {
    context: &'a Context<'a>,
    input: &'a RenderInput<'a>,
    references: ReferencedObjects<'a>,
    attached: Vec<AttachedObject<'a>>,
    transforms: Vec<Transform<'a>>,
    /// The Gateway after the built-in step.
    base: Value,

    cache: RenderCache,
    state: TransformState,
}

/// The results that many clusters share. A gateway can have thousands of clusters.
#[derive(Default)]
struct RenderCache {
    /// The rendering for clusters that no transform selects: the tenant's own clusters, and the shared ones.
    untransformed: [Option<Arc<RenderedDelivery>>; 2],
    /// The latest rendering of each revision, for the tenant's own clusters and for the shared ones. Transforms mostly
    /// give many clusters the same result, and the later stages then do their work once for all of them.
    by_revision: HashMap<(String, bool), Arc<RenderedDelivery>>,
    /// The objects that the Gateway refers to, where the transforms leave its listeners and its TLS alone.
    referenced: Option<ExtraObjects>,
    /// The sets and the attached policies, where no transform covers their kinds.
    attached: Option<ExtraObjects>,
    /// The same for the routes.
    routes: Option<ExtraObjects>,
}

impl RenderCache {
    fn share(&mut self, rendered: RenderedDelivery, is_shared: bool) -> Arc<RenderedDelivery> {
        let key = (rendered.revision.clone(), is_shared);
        if let Some(known) = self.by_revision.get(&key).filter(|known| ***known == rendered) {
            return known.clone();
        }
        self.by_revision.entry(key).insert_entry(Arc::new(rendered)).get().clone()
    }
}

impl<'a> Renderer<'a> {
    pub(super) fn new(context: &'a Context<'a>, input: &'a RenderInput<'a>, policies: &[&'a Policy]) -> Self {
        let mut transforms: Vec<_> = policies.iter().map(|policy| Transform::new(context, policy)).collect();
        transforms.sort_by_key(Transform::order);
        let resolver = Resolver::new(&input.gateway.id, input.grants, context.lookup);
        Self {
            context,
            input,
            references: ReferencedObjects::new(&input.gateway, input.parameters, resolver),
            attached: AttachedObject::all(context, input),
            transforms,
            base: built_in::gateway(&input.gateway, input.parameters, input.metadata_filter),

            cache: RenderCache::default(),
            state: TransformState::default(),
        }
    }

    pub(super) fn into_warnings(self) -> Vec<Problem> {
        self.state.into_warnings()
    }

    /// Renders the gateway for the cluster with this index. `steps` is filled only if the plan is to be explained.
    pub(super) fn render(&mut self, index: u32, steps: &mut Steps) -> Result<Arc<RenderedDelivery>, Blocker> {
        let (context, input) = (self.context, self.input);
        let (gateway, cluster) = (&context.inputs.gateway, context.view.fleet().cluster(index));
        let explain = context.detail == Detail::Explain;
        if explain {
            steps.push(Step { policy: None, before: gateway.json.clone(), after: self.base.clone() });
        }
        let transforms: Vec<_> = self.transforms.iter().filter(|transform| transform.selects(index)).collect();
        if transforms.is_empty()
            && let Some(rendered) = &self.cache.untransformed[usize::from(cluster.shared)]
        {
            return Ok(rendered.clone());
        }
        let transformed_by: Vec<String> = transforms.iter().map(|transform| transform.id().key.to_string()).collect();
        // No single transform is to blame for a fault of the whole result, so the last one is named.
        let last_editor = transforms.last().map_or(&gateway.id, |transform| transform.id());
        let digests = TransformDigests::of(&transforms);
        let mut chain = TransformChain::new(context, index, transforms, &mut self.state, explain.then_some(steps));

        let mut object = chain.run(Kind::Gateway, self.base.clone(), |object| {
            if has_same_references(object, &self.base) { Ok(()) } else { self.references.check_permitted(object) }
        })?;

        let may_share = has_same_references(&object, &self.base) && !chain.covers(Kind::ConfigMap);
        let referenced = match &self.cache.referenced {
            Some(cached) if may_share => cached.clone(),
            _ => {
                drop_refused_listeners(&mut object).map_err(|why| {
                    if listener_refusals(GatewaySpec::of(&self.base)).iter().all(Option::is_some) {
                        Blocker::held(Hold::INVALID_GATEWAY, gateway.id.error("spec", why))
                    } else {
                        Blocker::held(Hold::INVALID_RESULT, last_editor.error("spec", why))
                    }
                })?;
                let referenced = self.references.render(&mut object, &mut chain)?;
                // If those two steps have edited the Gateway, they have to run again for the next cluster.
                if may_share && has_same_references(&object, &self.base) {
                    self.cache.referenced = Some(referenced.clone());
                }
                referenced
            }
        };

        let may_share = input.refused_auth_policies.is_empty()
            && !chain.covers(Kind::ListenerSet)
            && !input.policies.iter().any(|policy| chain.covers(policy.id.kind));
        let attached = match &self.cache.attached {
            Some(cached) if may_share => cached.clone(),
            _ => render_attached(context, input, &self.attached, cluster, &mut chain)?,
        };
        if may_share && self.cache.attached.is_none() {
            self.cache.attached = Some(attached.clone());
        }

        let may_share = may_share && !Kind::ROUTES.into_iter().any(|kind| chain.covers(kind));
        let routes = match &self.cache.routes {
            Some(cached) if may_share => cached.clone(),
            _ => render_routes(context, input, &attached.old_copies, cluster, &mut chain)?,
        };
        // An old copy is the cluster's own.
        let has_old_routes = routes.old_copies.iter().any(|id| input.routes.delivered.contains(id));
        if may_share && !has_old_routes && self.cache.routes.is_none() {
            self.cache.routes = Some(routes.clone());
        }

        let extras = referenced.join([attached, limitador(context, input, cluster, chain.warnings()), routes]);
        let mut objects = vec![PackedObject::of(&mark(object, gateway.key()))];
        objects.extend(extras.objects);
        DeliverySpec::sort_routes(&mut objects);
        check_size(without_routes(&objects), context.inputs.settings.max_delivery_bytes)
            .map_err(|why| Blocker::held(Hold::LIMIT_EXCEEDED, last_editor.error("spec", why)))?;

        let rendered = RenderedDelivery {
            revision: revision::name(&objects, input, &digests),
            shared_transforms: digests.shared,
            route_selectors: revision::route_selectors_digest(input),
            merged_sets: input.merged_sets.iter().map(ToString::to_string).collect(),
            objects,
            secrets: extras.secrets,
            generation: gateway.generation,
            transformed_by,
            delegation: input.delegation.clone(),
            old_copies: extras.old_copies,
            delivered_secrets_only: cluster.shared && !input.parameters.local_secrets,
            ..RenderedDelivery::default()
        };
        let rendered = self.cache.share(rendered, cluster.shared);
        if rendered.transformed_by.is_empty() && input.refused_auth_policies.is_empty() && !has_old_routes {
            self.cache.untransformed[usize::from(cluster.shared)] = Some(rendered.clone());
        }
        Ok(rendered)
    }
}

fn has_same_references(one: &Value, other: &Value) -> bool {
    ["listeners", "tls"].iter().all(|field| one.spec()[field] == other.spec()[field])
}
