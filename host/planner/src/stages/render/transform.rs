//! Runs TransformPolicies on the objects for one cluster.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::quote;
use serde_json::Value;

use super::checks::check_transformed;
use super::steps::{Step, Steps};
use crate::evaluator::{Failure, FailureKind, Meter, PluginState};
use crate::fleet::Field;
use crate::hold::{Blocker, Hold};
use crate::hooks::{PLUGIN_FIELD, PolicyHook, Program, read_bool};
use crate::policy::{Params, Patch, PatchKind, Policy, TransformRule};
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;

/// What the transforms of one decision share over all clusters.
#[derive(Default)]
pub(super) struct TransformState {
    meter: Meter,
    warnings: BTreeSet<Problem>,
    /// The warnings about fields of transformed objects, by kind and field. Later transforms inherit such a field, so
    /// only the first policy that causes a warning gets it.
    field_warnings: BTreeMap<(Kind, String), Problem>,
}

impl TransformState {
    pub(super) fn into_warnings(self) -> Vec<Problem> {
        self.warnings.into_iter().chain(self.field_warnings.into_values()).collect()
    }
}

/// The transforms that select one cluster, in order.
pub(super) struct TransformChain<'a, 'b> {
    transforms: Vec<&'a Transform<'b>>,
    /// The `cluster` variable.
    cluster: Value,
    /// The cluster's index in the fleet.
    index: u32,
    state: &'a mut TransformState,
    /// Where to record the steps, if the plan is to be explained.
    steps: Option<&'a mut Steps>,
}

impl<'a, 'b> TransformChain<'a, 'b> {
    pub(super) fn new(
        context: &Context<'_>,
        cluster: u32,
        transforms: Vec<&'a Transform<'b>>,
        state: &'a mut TransformState,
        steps: Option<&'a mut Steps>,
    ) -> Self {
        // Building the variable makes the plan depend on all of the cluster's labels, which fixed patches cannot read.
        let is_read = transforms.iter().any(|transform| transform.rule.is_some_and(|rule| rule.form.is_tenant_code()));
        let mut variable = Value::Null;
        if is_read {
            let keys: Option<Vec<&[&str]>> =
                transforms.iter().map(|transform| transform.property_keys.as_deref()).collect();
            let (keys, view) = (keys.map(|keys| keys.concat()), &context.view);
            view.record_row(cluster, keys.as_deref());
            variable = view.fleet().cluster(cluster).variable(view.is_placed(cluster), keys.as_deref());
        }
        Self { cluster: variable, index: cluster, transforms, state, steps }
    }

    pub(super) fn covers(&self, kind: Kind) -> bool {
        self.transforms.iter().any(|transform| transform.covers(kind))
    }

    pub(super) fn warnings(&mut self) -> &mut BTreeSet<Problem> {
        &mut self.state.warnings
    }

    /// Passes an object through every transform that covers its kind, and calls `check` after each.
    pub(super) fn run(
        &mut self,
        kind: Kind,
        mut object: Value,
        check: impl Fn(&Value) -> Result<(), String>,
    ) -> Result<Value, Blocker> {
        let id = ObjectId::new(kind, Key::of(&object));
        for transform in self.transforms.iter().filter(|transform| transform.covers(kind)) {
            let before = self.steps.is_some().then(|| object.clone());
            transform.check_reported(self.index)?;
            transform.apply(&id, &mut object, &self.cluster, self.state)?;
            check(&object).map_err(|why| transform.hook.invalid_result("spec", why))?;
            if let (Some(steps), Some(before)) = (&mut self.steps, before) {
                steps.push(Step { policy: Some(transform.id().clone()), before, after: object.clone() });
            }
        }
        Ok(object)
    }
}

/// One TransformPolicy, prepared once for all of a gateway's clusters.
pub(super) struct Transform<'a> {
    context: &'a Context<'a>,
    hook: PolicyHook<'a, TransformRule>,
    /// The rule, or `None` if the policy is invalid. An invalid policy selects everything, and so holds every cluster.
    rule: Option<&'a TransformRule>,
    /// The properties that its code may read, or `None` if it may read any.
    property_keys: Option<Vec<&'a str>>,
}

impl<'a> Transform<'a> {
    pub(super) fn new(context: &'a Context<'a>, policy: &'a Policy) -> Self {
        let property_keys = policy.property_keys(context.hooks.evaluator);
        Self { context, hook: PolicyHook::new(&context.hooks, policy), rule: policy.rule(), property_keys }
    }

    /// Fails if the policy's CEL reads a property that the cluster's agent has yet to report. Plugins are not
    /// checked, because their reads are unknown.
    fn check_reported(&self, index: u32) -> Result<(), Blocker> {
        let cluster = self.context.view.fleet().cluster(index);
        let lacks_one = |keys: &Vec<&str>| keys.iter().any(|key| !cluster.properties.contains_key(*key));
        if cluster.awaits_properties
            && self.hook.policy.plugin().is_none()
            && self.property_keys.as_ref().is_none_or(lacks_one)
        {
            let message = "it reads properties that the cluster's agent has not reported; start or upgrade the agent";
            return Err(Blocker::held(Hold::MISSING_PROPERTIES, self.id().error("spec.cel", message)));
        }
        Ok(())
    }

    pub(super) fn id(&self) -> &'a ObjectId {
        &self.hook.policy.id
    }

    /// The tenant's transforms run first and the shared ones last, each by `order` and then by name.
    pub(super) fn order(&self) -> (bool, i32, &'a str) {
        (self.hook.policy.shared, self.rule.map_or(0, |rule| rule.order), &self.id().key.name)
    }

    pub(super) fn selects(&self, cluster: u32) -> bool {
        let label = |key: &str| self.context.view.value(cluster, Field::Label(key));
        self.rule.is_none_or(|rule| rule.selector.first_unmet(label).is_none())
    }

    pub(super) fn is_shared(&self) -> bool {
        self.hook.policy.shared
    }

    /// A text that differs for every edit of the policy or of its ConfigMaps, and for every version of its plugin.
    pub(super) fn version(&self) -> String {
        let policy = self.hook.policy;
        let plugin = match policy.plugin().and_then(|key| self.context.inputs.plugins.get(key)) {
            Some(PluginState::Ready(plugin)) => Some(plugin.digest()),
            _ => None,
        };
        let params = self.hook.params().ok().and_then(Params::digest);
        [Some(policy.digest.as_str()), plugin, params].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn covers(&self, kind: Kind) -> bool {
        self.rule.is_none_or(|rule| rule.kinds.contains(&kind.name()))
    }

    /// Transforms `object`, whose id is `id`, and checks the result.
    fn apply(
        &self,
        id: &ObjectId,
        object: &mut Value,
        cluster: &Value,
        state: &mut TransformState,
    ) -> Result<(), Blocker> {
        let Some((field, patch)) = self.make_patch(object, cluster, &mut state.meter)? else { return Ok(()) };
        let inputs = self.context.inputs;
        let max_bytes = inputs.settings.max_delivery_bytes;
        patch.apply(object, max_bytes).map_err(|why| self.hook.failed(field, Failure::new(FailureKind::Error, why)))?;

        let warn = |warning: Problem| {
            let kind = warning.object.kind;
            let mut of_originals = inputs.listener_objects().flat_map(|original| &original.problems);
            if !of_originals.any(|known| known.object.kind == kind && known.field == warning.field) {
                let problem = self.id().warning(field, format!("in the {kind} that it makes, {}", warning.detail()));
                state.field_warnings.entry((kind, warning.field)).or_insert(problem);
            }
        };
        check_transformed(id, object, &inputs.gateway.json, max_bytes, warn)
            .map_err(|why| self.hook.invalid_result(field, why))
    }

    /// Returns the patch for this object with the policy's field that it came from, or `None` to leave the object alone.
    fn make_patch(
        &self,
        object: &Value,
        cluster: &Value,
        meter: &mut Meter,
    ) -> Result<Option<(&'static str, Cow<'a, Patch>)>, Blocker> {
        let (hook, variables) = (&self.hook, [("object", object), ("cluster", cluster)]);
        hook.run(|program| {
            let (field, patch) = match program {
                Program::BuiltIn(patch @ Patch::Json(_)) => return Ok(Some(("spec.jsonPatch", Cow::Borrowed(*patch)))),
                Program::BuiltIn(patch) => return Ok(Some(("spec.mergePatch", Cow::Borrowed(*patch)))),
                Program::Cel(cel) => {
                    if let Some(when) = &cel.when {
                        let applies = read_bool(&hook.eval(when, &variables, meter)?);
                        if !applies.map_err(|why| hook.invalid_result(when.field, why))? {
                            return Ok(None);
                        }
                    }
                    (cel.patch.field, Patch::read(cel.kind, hook.eval(&cel.patch, &variables, meter)?).map(Some))
                }
                Program::Plugin(plugin) => (PLUGIN_FIELD, read_plugin_result(hook.call(&**plugin, &variables)?)),
            };
            Ok(patch.map_err(|why| hook.invalid_result(field, why))?.map(|patch| (field, Cow::Owned(patch))))
        })
    }
}

fn read_plugin_result(result: Value) -> Result<Option<Patch>, String> {
    const WANTED: &str = r#"the plugin must return {"jsonPatch": [...]}, {"mergePatch": {...}} or {}"#;
    let Value::Object(result) = result else {
        return Err(format!("{WANTED}, and returned something that is no JSON object"));
    };
    let mut entries = result.into_iter();
    match (entries.next(), entries.next()) {
        (None, _) => Ok(None),
        (Some((key, patch)), None) if key == "jsonPatch" => Patch::read(PatchKind::Json, patch).map(Some),
        (Some((key, patch)), None) if key == "mergePatch" => Patch::read(PatchKind::Merge, patch).map(Some),
        (Some((key, _)), None) => Err(format!("{WANTED}, and returned the key {}", quote(&key))),
        (Some(_), Some(_)) => Err(format!("{WANTED}, and returned several keys")),
    }
}
