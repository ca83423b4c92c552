//! A Plugin's status.

use jiff::Timestamp;
use pilotage_crds::{Condition, PluginStatus};

use super::merge_conditions;
use crate::evaluator::Hook;
use crate::plugin::{PluginDefinition, PluginError, PluginVersion};
use crate::problem::Problem;
use crate::stored::Stored;

/// The status of a Plugin, from the version that policies call and the latest failure. With neither, it is still
/// loading.
pub fn plugin(
    stored: &Stored<Result<PluginDefinition, Problem>>,
    controller: &str,
    serving: Option<&PluginVersion>,
    failure: Option<&PluginError>,
    now: Timestamp,
) -> PluginStatus {
    let mut status = PluginStatus { controller_name: Some(controller.to_owned()), ..PluginStatus::default() };
    if let Some(PluginVersion { plugin, bytes, manifest }) = serving {
        status.hooks =
            Hook::ALL.into_iter().filter(|hook| plugin.exports(*hook)).map(|hook| hook.to_string()).collect();
        status.digest = Some(plugin.digest().to_owned());
        status.manifest_digest.clone_from(manifest);
        status.size = Some(*bytes as i64);
    } else if let Some(pin) = stored.pin() {
        // The pin survives a failure. Otherwise the tag would be resolved again after every outage.
        (status.manifest_digest, status.digest) = (Some(pin.manifest), Some(pin.digest));
    }
    let ready = match (serving, failure) {
        (Some(_), None) => Condition::new("Ready", true, "Loaded", "policies can call it"),
        (
            Some(_),
            Some(failure @ (PluginError::Download(_) | PluginError::Throttled(..) | PluginError::Machine(_))),
        ) => {
            let message = format!("policies can call it, but the search for a newer version failed: {failure}");
            Condition::new("Ready", true, "LookupFailed", message)
        }
        (Some(_), Some(failure)) => {
            let message = format!("the version in status.digest stays, since the tag's new one is refused: {failure}");
            Condition::new("Ready", false, failure.reason(), message)
        }
        (None, Some(failure)) => Condition::new("Ready", false, failure.reason(), failure.to_string()),
        (None, None) => Condition::new("Ready", false, PluginError::LOADING, "it is being fetched and compiled"),
    };
    status.conditions = merge_conditions(vec![ready], &stored.status, stored.meta.generation, now);
    status
}
