//! What is wrong with a policy by itself.
//!
//! Every instance on a cluster is asked about every policy, so none refuses what another may have a use for.

use std::sync::Arc;

use pilotage_crds::ObjectId;
use pilotage_planner::text::some_of;
use pilotage_planner::{Catalog, Policy, Problem};
use serde_json::Value;

use super::review::Review;
use crate::{Error, Options};

struct Reading {
    policy: Arc<Policy>,
    problems: Vec<Problem>,
    /// Whether a hub whose own namespace this was would find nothing wrong.
    suits_another_hub: bool,
}

/// Notes a refusal or warnings. Returns the policy, unless it is refused.
pub(super) async fn check(review: &Review, object: Value) -> Result<Option<Arc<Policy>>, Error> {
    let excess = {
        let catalog = &review.hub.state.lock().catalog;
        catalog.would_exceed_quota(&review.id, &object).filter(|_| catalog.answers_for(&review.id.key.namespace))
    };
    if let Some(excess) = excess {
        review.findings.lock().refusal = vec![excess];
        return Ok(None);
    }
    let (hub, id) = (review.hub.clone(), review.id.clone());
    let reading = review.hub.runner.run_for(&review.id.key.namespace, move || read(&hub.options, &id, &object));
    let Reading { policy, problems, suits_another_hub } = reading.await?;
    let (mut warnings, is_for_another_hub) = {
        let catalog = &review.hub.state.lock().catalog;
        if !catalog.answers_for(&review.id.key.namespace) {
            return Ok(Some(policy));
        }
        let is_for_another_hub = catalog.is_for_another_hub(&policy);
        (if is_for_another_hub { Vec::new() } else { absences(catalog, &policy) }, is_for_another_hub)
    };
    if !problems.is_empty() && !suits_another_hub && !is_for_another_hub {
        review.findings.lock().refusal = problems;
        return Ok(None);
    }
    let hub = &review.hub.options.settings.hub_namespace;
    let invalid = |problem: &Problem| format!("{} is invalid for the hub in {hub}: {}", review.id, problem.detail());
    warnings.extend(problems.first().map(invalid));
    review.findings.lock().warnings = warnings;
    Ok(Some(policy))
}

fn read(options: &Options, id: &ObjectId, object: &Value) -> Reading {
    let policy = Policy::proposed(id.kind, object, &options.settings);
    let problems = policy.check(&options.cel);
    let suits_another_hub = !problems.is_empty() && id.key.namespace != options.settings.hub_namespace && {
        let mut settings = options.settings.clone();
        settings.hub_namespace.clone_from(&id.key.namespace);
        Policy::proposed(id.kind, object, &settings).check(&options.cel).is_empty()
    };
    Reading { policy, problems, suits_another_hub }
}

/// What it names that does not exist. Objects may be applied in any order, so that is no reason to refuse it.
fn absences(catalog: &Catalog, policy: &Policy) -> Vec<String> {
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
