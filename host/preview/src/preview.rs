//! The result of planning one gateway.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Endpoint, Key, ObjectId};
use pilotage_planner::{HookInput, Observed, Plan, PlannedStage, Progress, Routing};

/// One gateway's plan and DNS records, with the state that they were made from.
pub struct Preview {
    /// Where the gateway goes, and what each cluster gets.
    pub plan: Plan,
    /// The earlier decision and the clusters' reports, either read from the hub or assumed.
    pub observed: Observed,
    /// The DNS records of the gateway's hosts.
    pub routing: Routing,
    /// The stages in which the clusters would get their new objects. Only the preview of a change has any.
    pub stages: Vec<PlannedStage>,
    /// The Secrets and ConfigMaps that the plan has looked up.
    pub(crate) sources: BTreeSet<ObjectId>,
    /// The key of each host's record in `routing`.
    pub(crate) record_keys: HashMap<String, Key>,
}

impl Preview {
    /// Returns how far the plan has been carried out, including which clusters are draining.
    pub fn progress(&self) -> Progress<'_> {
        Progress::new(&self.plan, &self.observed)
    }

    /// Returns a host's endpoints, including those that are not published.
    pub fn endpoints(&self, host: Option<&String>) -> &[Endpoint] {
        host.and_then(|host| self.routing.records.get(self.record_keys.get(host)?))
            .map_or(&[], |record| &record.endpoints)
    }

    /// Returns what each hook was given, if the preview was asked to keep that.
    pub fn hook_inputs(&self) -> impl Iterator<Item = &HookInput> {
        self.plan.diagnostics.hook_inputs.iter().chain(&self.routing.hook_inputs)
    }

    /// Returns the lines that plugins logged, each prefixed with its policy.
    pub fn logs(&self) -> impl Iterator<Item = String> {
        self.plan
            .diagnostics
            .logs
            .iter()
            .chain(&self.routing.logs)
            .map(|(policy, line)| format!("log of {policy}: {line}"))
    }
}
