//! What the hooks of one decision share, and what keeps them from running.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::{Value, json};

use super::Detail;
use crate::Policy;
use crate::catalog::Inputs;
use crate::class::Parameters;
use crate::evaluator::{Evaluator, Hook, Plugin, Variables};
use crate::fleet::Cluster;
use crate::gateway::Resolver;
use crate::hold::{Hold, Stop};
use crate::policy::Params;
use crate::problem::{Blame, Problem};
use crate::source::Lookup;
use crate::zone::Tenancy;

/// How many log lines of plugins one plan keeps.
const MAX_LOG_LINES: usize = 200;

/// What every part of one decision shares.
pub(crate) struct Context<'a> {
    pub(crate) inputs: &'a Inputs,
    pub(crate) evaluator: &'a dyn Evaluator,
    pub(crate) detail: Detail,
    pub(crate) lookup: &'a Lookup<'a>,
    pub(super) logs: RefCell<Vec<(ObjectId, String)>>,
    /// The warnings about what transforms have made, by the kind of object and its field.
    pub(super) doubts: RefCell<BTreeMap<(Kind, String), Problem>>,
    /// The `params` that have been parsed, and the room that is left for the tenant's others.
    params: RefCell<(HashMap<ObjectId, Arc<Value>>, usize)>,
    gateway_json: OnceCell<Arc<str>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        inputs: &'a Inputs,
        evaluator: &'a dyn Evaluator,
        detail: Detail,
        lookup: &'a Lookup<'a>,
    ) -> Self {
        let params = RefCell::new((HashMap::new(), Params::ROOM));
        let (logs, doubts) = Default::default();
        Self { inputs, evaluator, detail, lookup, logs, doubts, params, gateway_json: OnceCell::new() }
    }
}

impl Context<'_> {
    pub(crate) fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.inputs.gateway.id, &self.inputs.grants, self.lookup)
    }

    /// The admin's Redis goes only to the admin's clusters, and a tenant's only to its own.
    pub(crate) fn redis_of(&self, cluster: &Cluster) -> ObjectId {
        let Inputs { gateway, settings, .. } = self.inputs;
        let namespace = if cluster.shared { &settings.hub_namespace } else { &gateway.key().namespace };
        ObjectId::new(Kind::Secret, Key::new(namespace, &settings.redis_secret))
    }

    /// A policy's `params`, parsed once for the decision. A tenant's cannot take the room of a shared one's.
    pub(crate) fn params(&self, policy: &Policy) -> Result<Arc<Value>, Stop> {
        let (parsed, room) = &mut *self.params.borrow_mut();
        if let Some(params) = parsed.get(&policy.id) {
            return Ok(params.clone());
        }
        let mut unshared = Params::ROOM;
        let params = policy.body()?.params.parse(&policy.id, if policy.shared { &mut unshared } else { room })?;
        Ok(parsed.entry(policy.id.clone()).or_insert(Arc::new(params)).clone())
    }

    /// The `gateway` variable as JSON.
    pub(crate) fn gateway_json(&self) -> Arc<str> {
        self.gateway_json.get_or_init(|| self.inputs.gateway.variable.to_string().into()).clone()
    }

    /// The hold on the placement, and on what the shared clusters have, while the Namespace lacks its label.
    pub(super) fn lost_tenancy(&self) -> Option<Stop> {
        let namespace = &self.inputs.gateway.key().namespace;
        self.inputs.has_lost_tenancy.then(|| Stop::held(Hold::MISSING_LABEL, Tenancy::missing(namespace)))
    }

    /// Holds a warning about a transform's result against the first policy that gives it, unless the original has it too.
    pub(crate) fn blame_transform(&self, policy: &ObjectId, field: &str, warning: Problem) {
        let originals = [&self.inputs.gateway].into_iter().chain(self.inputs.sets.iter().map(|it| &it.set.object));
        let mut known = originals.flat_map(|original| &original.problems);
        if !known.any(|known| (known.object.kind, &known.field) == (warning.object.kind, &warning.field)) {
            let problem =
                policy.warning(field, format!("in the {} that it makes, {}", warning.object.kind, warning.detail()));
            self.doubts.borrow_mut().entry((warning.object.kind, warning.field)).or_insert(problem);
        }
    }

    pub(crate) fn log(&self, policy: &ObjectId, lines: Vec<String>) {
        keep_logs(&mut self.logs.borrow_mut(), policy, lines);
    }

    /// The class's parameters, unless the gateway or its class is in no state to be delivered.
    pub(super) fn admit(&self) -> Result<Parameters, Stop> {
        let Inputs { gateway, class, settings, .. } = self.inputs;
        if let Some(problem) = gateway.refusal() {
            return Err(Stop::held(Hold::INVALID_GATEWAY, problem.clone()));
        }
        let parameters = match class {
            Some(class) => class.parameters(self.lookup),
            None if settings.offline => Ok(Parameters::default()),
            None => Err(gateway
                .id
                .error("spec.gatewayClassName", "the GatewayClass does not exist; correct the name, or create it")),
        };
        parameters.map_err(|problem| Stop::held(Hold::INVALID_PARAMETERS, problem))
    }

    /// A missing policy of any kind holds the placement.
    pub(super) fn placement_block(&self) -> Option<Stop> {
        let Inputs { gateway, fleet, settings, unmet, .. } = self.inputs;
        let (size, limit) = (fleet.clusters().len(), settings.max_clusters);
        if size > limit {
            let message = format!("its namespace has {size} clusters, and can have at most {limit} (--max-clusters)");
            return Some(Stop::held(Hold::LIMIT_EXCEEDED, gateway.id.error("", message)));
        }
        unmet.first().map(|(_, hold)| Stop::Held(Box::new(hold.clone()))).or_else(|| self.lost_tenancy())
    }

    /// What may be a missing policy of this kind holds its hook too, so that no raw object is sent.
    pub(super) fn block(&self, hook: Kind) -> Option<Stop> {
        let unmet = self.inputs.unmet.iter().find(|(kind, _)| kind.is_none_or(|kind| kind == hook));
        unmet.map(|(_, hold)| Stop::Held(Box::new(hold.clone())))
    }

    pub(crate) fn call(
        &self,
        policy: &ObjectId,
        plugin: &dyn Plugin,
        hook: Hook,
        variables: &Variables<'_>,
    ) -> Result<Value, Stop> {
        call_plugin(policy, plugin, hook, variables, &mut self.logs.borrow_mut())
    }
}

fn keep_logs(logs: &mut Vec<(ObjectId, String)>, policy: &ObjectId, lines: Vec<String>) {
    let room = MAX_LOG_LINES.saturating_sub(logs.len());
    logs.extend(lines.into_iter().take(room).map(|line| (policy.clone(), line)));
}

/// Calls a hook with its variables as one object. A result that is no JSON reads as null, which no hook accepts.
pub(crate) fn call_plugin(
    policy: &ObjectId,
    plugin: &dyn Plugin,
    hook: Hook,
    variables: &Variables<'_>,
    logs: &mut Vec<(ObjectId, String)>,
) -> Result<Value, Stop> {
    let called = plugin.call(hook, &json!(variables.iter().copied().collect::<BTreeMap<_, _>>()).to_string());
    keep_logs(logs, policy, called.logs);
    let result = called.result.map_err(|failure| Stop::failed(policy, "spec.plugin", failure))?;
    Ok(serde_json::from_str(&result).unwrap_or_default())
}
