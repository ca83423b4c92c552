//! Runs the stages of a plan, in order.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use pilotage_crds::ObjectId;

use crate::catalog::{Inputs, Observed};
use crate::diagnostics;
use crate::evaluator::Evaluator;
use crate::object_data::Lookup;
use crate::plan::{Diagnostics, Plan};
use crate::precedence::EffectivePolicies;
use crate::stages::context::{Context, Detail};
use crate::stages::fallback::DeliveredFallback;
use crate::stages::{attachments, certificates, hosts, listeners, placement, render, routes, sources, targets};

/// Plans one gateway. This runs tenants' code, and may take seconds.
pub fn plan(
    inputs: &Inputs,
    observed: &Observed,
    lookup: &Lookup<'_>,
    evaluator: &dyn Evaluator,
    detail: Detail,
) -> Plan {
    let run = |observed: &Observed, on_trial: Option<&ObjectId>, detail: Detail| {
        let fallback = DeliveredFallback::new(lookup, observed);
        let lookup: &Lookup<'_> = &|id| fallback.lookup(id);
        let context = Context::new(inputs, observed, &fallback, lookup, evaluator, detail);
        run_stages(&context, EffectivePolicies::among(&inputs.policies, on_trial))
    };
    let mut plan = run(observed, None, detail);
    let rolled_out = LazyCell::new(|| {
        let mut observed = observed.clone();
        observed.suppose_rolled_out();
        observed
    });
    plan.try_shadows(inputs, |policy| run(&rolled_out, policy, Detail::Brief));
    plan
}

fn run_stages(context: &Context<'_>, policies: EffectivePolicies<'_>) -> Plan {
    let placement = placement::decide(context, &policies);
    let attachments = attachments::admit(context);
    let mut sources = sources::admit(context);
    let certificates = certificates::select(context, &policies, &mut sources);
    let mut listeners = listeners::check(context, sources, &certificates);
    let mut hosts = hosts::assign(context, &policies, &listeners);
    let routes = routes::admit(context, &listeners);
    let joined = render::Joined { listeners: &listeners, attachments: &attachments, routes: &routes };
    let renderings = render::render(context, &policies, &placement, joined, &certificates, &hosts);
    let targets = targets::select(context, &policies, &placement, renderings, &mut listeners, &certificates, &hosts);
    hosts.keep_while_served(context, |host| targets.is_kept_for(host));
    hosts.record_reads(context, targets.all().map(|target| target.index));
    listeners.drop_edited_copies(context.inputs);

    let mut plan = Plan {
        gateway: context.inputs.gateway.clone(),
        settings: context.inputs.settings.clone(),
        reads: context.view.reads().clone(),
        ticks: context.hooks.ticks(),
        followed: policies.followed(),
        placement,
        attachments,
        certificates,
        listeners,
        routes,
        hosts,
        targets,
        diagnostics: Diagnostics::default(),
        shadows: BTreeMap::new(),
    };
    plan.diagnostics = diagnostics::collect(context, policies, &plan);
    plan
}
