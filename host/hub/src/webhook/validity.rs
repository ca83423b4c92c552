//! Checks a policy by itself, without planning any gateway.
//!
//! Every instance of the hub on a cluster is asked about every policy, so no instance refuses a policy that another may
//! be able to use.

use std::sync::Arc;

use pilotage_crds::ObjectId;
use pilotage_model::text::some_of;
use pilotage_planner::{Catalog, Policy, Problem};
use serde_json::Value;

use super::review::Review;
use crate::context::Context;
use crate::error::Error;

struct Checked {
    policy: Arc<Policy>,
    problems: Vec<Problem>,
    /// Whether the policy would be valid as a shared policy of another hub that is installed in its namespace.
    suits_another_hub: bool,
}

/// Adds a refusal or warnings to the review's findings. Returns the policy unless it is refused.
pub(super) async fn check(review: &Review, object: Value) -> Result<Option<Arc<Policy>>, Error> {
    let (context, namespace) = (&review.context, &review.id.key.namespace);
    let excess = {
        let catalog = context.cache.catalog();
        if catalog.judges_policies_in(namespace) { catalog.would_exceed_quota(&review.id, &object) } else { None }
    };
    if let Some(excess) = excess {
        review.findings.lock().refusal = vec![excess];
        return Ok(None);
    }
    let job = {
        let (context, id) = (context.clone(), review.id.clone());
        move || compile(&context, &id, &object)
    };
    let Checked { policy, problems, suits_another_hub } = context.runner.run(namespace, job).await?;
    let (mut warnings, is_for_another_hub) = {
        let catalog = context.cache.catalog();
        if !catalog.judges_policies_in(namespace) {
            return Ok(Some(policy));
        }
        let is_for_another_hub = catalog.is_for_another_hub(&policy);
        (if is_for_another_hub { Vec::new() } else { missing_references(&catalog, &policy) }, is_for_another_hub)
    };
    if !problems.is_empty() && !suits_another_hub && !is_for_another_hub {
        review.findings.lock().refusal = problems;
        return Ok(None);
    }
    let hub = &context.settings.hub_namespace;
    let invalid = |problem: &Problem| format!("{} is invalid for the hub in {hub}: {}", review.id, problem.detail());
    warnings.extend(problems.first().map(invalid));
    review.findings.lock().warnings = warnings;
    Ok(Some(policy))
}

fn compile(context: &Context, id: &ObjectId, object: &Value) -> Checked {
    let kind = id.kind.policy().expect("only policies are reviewed");
    let policy = Policy::proposed(kind, object, &context.settings);
    let problems = policy.check(&context.cel);
    let suits_another_hub = !problems.is_empty() && id.key.namespace != context.settings.hub_namespace && {
        let mut settings = context.settings.clone();
        settings.hub_namespace.clone_from(&id.key.namespace);
        Policy::proposed(kind, object, &settings).check(&context.cel).is_empty()
    };
    Checked { policy, problems, suits_another_hub }
}

/// Warns of the objects that the policy names and that do not exist. Objects may be applied in any order, so that is no
/// reason to refuse the policy.
fn missing_references(catalog: &Catalog, policy: &Policy) -> Vec<String> {
    let (id, gateways) = (policy.id(), catalog.missing_targets(policy));
    let names = some_of(gateways.iter().map(|gateway| &gateway.name));
    let gateways = match gateways.len() {
        0 => None,
        1 => Some(format!("{id} targets the Gateway {names}, which does not exist yet")),
        _ => Some(format!("{id} targets the Gateways {names}, which do not exist yet")),
    };
    let plugin = policy.plugin().filter(|plugin| !catalog.plugins().contains_key(plugin));
    let plugin = plugin.map(|plugin| format!("{id} calls the Plugin {plugin}, which does not exist yet"));
    gateways.into_iter().chain(plugin).collect()
}
