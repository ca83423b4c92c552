//! The stage that renders a gateway for each cluster: the built-in step, the tenant's transforms, the shared
//! transforms, and then the objects that the result refers to.
//!
//! Rendering only proposes. The `targets` stage decides whether a cluster gets its new rendering.

mod attached;
mod built_in;
mod checks;
mod extras;
mod input;
mod referenced;
mod rendered;
mod renderer;
mod revision;
mod routes;
mod steps;
mod transform;

use std::sync::Arc;

use pilotage_crds::{Kind, PolicyKind};

pub(crate) use self::checks::{check_size, without_routes};
use self::input::RenderInput;
pub use self::rendered::{RenderedDelivery, SecretCopy};
use self::renderer::Renderer;
pub(crate) use self::revision::short_digest;
pub(crate) use self::routes::routes_by_original;
pub use self::steps::{Step, Steps};
use crate::attached::Attachment;
use crate::evaluator::Choice;
use crate::hold::Blocker;
use crate::precedence::EffectivePolicies;
use crate::problem::Problem;
use crate::stages::attachments::refused_auth_policy;
use crate::stages::certificates::Certificates;
use crate::stages::context::Context;
use crate::stages::hosts::Hosts;
use crate::stages::listeners::Listeners;
use crate::stages::placement::Placement;
use crate::stages::routes::Routes;

/// What the earlier stages have joined to the Gateway.
#[derive(Clone, Copy)]
pub(crate) struct Joined<'a> {
    pub(crate) listeners: &'a Listeners,
    pub(crate) attachments: &'a [Attachment],
    pub(crate) routes: &'a Routes,
}

/// The result of the render stage.
pub(crate) struct Renderings {
    /// One for each chosen cluster, and then one for each cluster that leaves.
    pub(crate) clusters: Vec<Rendering>,
    pub(crate) warnings: Vec<Problem>,
}

/// The gateway as it was rendered for one cluster.
pub(crate) struct Rendering {
    pub(crate) choice: Choice,
    pub(crate) result: Result<Arc<RenderedDelivery>, Blocker>,
    pub(crate) steps: Steps,
}

pub(crate) fn render(
    context: &Context<'_>,
    policies: &EffectivePolicies<'_>,
    placement: &Placement,
    joined: Joined<'_>,
    certificates: &Certificates,
    hosts: &Hosts,
) -> Renderings {
    let input = context.parameters.as_ref().map_err(Blocker::clone).and_then(|parameters| {
        check_renderable(context, joined.attachments, certificates)?;
        Ok(RenderInput::new(context, parameters, joined, hosts))
    });
    let mut renderer = input.as_ref().map(|input| Renderer::new(context, input, &policies.transforms));

    let lost_tenancy = context.lost_tenancy();
    let mut clusters = Vec::new();
    for choice in placement.chosen_and_leaving() {
        let mut steps = Steps::default();
        let result = match (&mut renderer, &lost_tenancy) {
            (_, Some(blocker)) if context.view.fleet().cluster(choice.cluster).shared => Err(blocker.clone()),
            (Err(blocker), _) => Err(Blocker::clone(blocker)),
            (Ok(renderer), _) => renderer.render(choice.cluster, &mut steps),
        };
        clusters.push(Rendering { choice, result, steps });
    }
    Renderings { clusters, warnings: renderer.map(Renderer::into_warnings).unwrap_or_default() }
}

/// Fails if a new rendering would take something away from the clusters that nobody asked to remove.
fn check_renderable(
    context: &Context<'_>,
    attachments: &[Attachment],
    certificates: &Certificates,
) -> Result<(), Blocker> {
    let gateway = &context.inputs.gateway;
    let blocker = context
        .missing_policy(PolicyKind::Transform)
        // The clusters' copy of a missing CA has been transformed already, and must not be transformed twice.
        .or_else(|| context.fallback.hold_for_missing(&gateway.id, Kind::ConfigMap, |_| true))
        .or_else(|| certificates.blocker_of_lost_choice(context))
        .or_else(|| certificates.keys.delivery_blocker.clone())
        .or_else(|| refused_auth_policy(gateway, attachments));
    blocker.map_or(Ok(()), Err)
}
