//! Runs one TransformPolicy, in whichever form, on one object.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use pilotage_crds::{Kind, ObjectId};
use serde_json::Value;

use super::checks;
use crate::evaluator::{Failure, FailureKind, Hook, Meter, Plugin};
use crate::fleet::{Field, FleetView};
use crate::hold::Stop;
use crate::plan::Context;
use crate::policy::{Cel, Form, Patch, PatchKind, Policy, Rule, TransformExpressions, TransformRule};
use crate::text::{quote, type_name};

/// After running out this often in one decision, a policy is not run on further clusters: each try
/// costs a whole budget, and there may be thousands.
const MAX_EXHAUSTIONS: u8 = 3;

/// A policy, made ready once for all of a gateway's clusters.
pub(super) struct Transformer<'a> {
    pub(super) policy: &'a Policy,
    context: &'a Context<'a>,
    /// `None` for a policy that cannot be read, which then holds every cluster.
    rule: Option<&'a TransformRule>,
    ready: RefCell<Result<Ready<'a>, Stop>>,
    exhaustions: Cell<u8>,
}

#[derive(Clone)]
enum Ready<'a> {
    Patch(&'a Patch),
    /// With `params`.
    Cel(&'a TransformExpressions, Arc<Value>),
    /// With `gateway` as JSON, which is the same for every cluster.
    Plugin(Arc<dyn Plugin>, Arc<str>),
}

impl<'a> Transformer<'a> {
    pub(super) fn new(policy: &'a Policy, context: &'a Context<'a>) -> Self {
        let rule = match policy.body().map(|body| &body.rule) {
            Ok(Rule::Transform(rule)) => Some(rule),
            _ => None,
        };
        let prepare = || {
            policy.ensure_valid(context.evaluator)?;
            Ok(match &rule.expect("a valid TransformPolicy has a transform rule").form {
                Form::BuiltIn(patch) => Ready::Patch(patch),
                Form::Cel(expressions) => Ready::Cel(expressions, context.params(policy)?),
                Form::Plugin(key) => {
                    Ready::Plugin(policy.ready_plugin(key, &context.inputs.plugins)?, context.gateway_json())
                }
            })
        };
        Self { policy, context, rule, ready: RefCell::new(prepare()), exhaustions: Cell::new(0) }
    }

    /// The tenant's by order and name, then the shared ones likewise.
    pub(super) fn position(&self) -> (bool, i32, &'a str) {
        (self.policy.shared, self.rule.map_or(0, |rule| rule.order), &self.policy.id.key.name)
    }

    pub(super) fn selects(&self, view: &FleetView, cluster: u32) -> bool {
        self.rule.is_none_or(|rule| rule.selector.first_unmet(|key| view.value(cluster, Field::Label(key))).is_none())
    }

    /// Whether it is tenants' code, which is given the `cluster` variable.
    pub(super) fn is_code(&self) -> bool {
        self.rule.is_some_and(|rule| !matches!(rule.form, Form::BuiltIn(_)))
    }

    pub(super) fn covers(&self, kind: Kind) -> bool {
        self.rule.is_none_or(|rule| rule.kinds.contains(&kind.name()))
    }

    /// Transforms `object`, which is the object `id`, for the cluster with this variable.
    pub(super) fn run(
        &self,
        id: &ObjectId,
        object: &mut Value,
        cluster: &Value,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let ready = self.ready.borrow().clone()?;
        let max_bytes = self.context.inputs.settings.max_delivery_bytes;
        let made;
        let (field, patch) = match ready {
            Ready::Patch(patch @ Patch::Json(_)) => ("spec.jsonPatch", Some(patch)),
            Ready::Patch(patch @ Patch::Merge(_)) => ("spec.mergePatch", Some(patch)),
            Ready::Cel(cel, params) => {
                made = self.by_cel(cel, &params, object, cluster, meter)?;
                (cel.patch.field, made.as_ref())
            }
            Ready::Plugin(plugin, gateway) => {
                let json = |value: &Value| serde_json::to_string(value).expect("a value is JSON");
                // The large variables come last, so that a guest that does not need them can stop reading.
                let (params, cluster, object) = (self.policy.body()?.params.json(), json(cluster), json(object));
                let input =
                    format!(r#"{{"cluster":{cluster},"params":{params},"object":{object},"gateway":{gateway}}}"#);
                let called = plugin.call(Hook::Transform, &input);
                self.context.log(&self.policy.id, called.logs);
                let result = called.result.map_err(|failure| self.failed("spec.plugin", failure))?;
                made = read_plugin_result(&result).map_err(|why| self.invalid("spec.plugin", why))?;
                ("spec.plugin", made.as_ref())
            }
        };
        let Some(patch) = patch else { return Ok(()) };
        patch.apply(object, max_bytes).map_err(|why| self.failed(field, Failure::new(FailureKind::Error, why)))?;
        let warn = |warning| self.context.blame_transform(&self.policy.id, field, warning);
        checks::check(id, object, &self.context.inputs.gateway.variable, max_bytes, warn)
            .map_err(|why| self.invalid(field, why))
    }

    pub(super) fn invalid(&self, field: &str, why: String) -> Stop {
        self.failed(field, Failure::new(FailureKind::InvalidResult, why))
    }

    fn by_cel(
        &self,
        cel: &TransformExpressions,
        params: &Value,
        object: &Value,
        cluster: &Value,
        meter: &mut Meter,
    ) -> Result<Option<Patch>, Stop> {
        let gateway = &self.context.inputs.gateway.variable;
        let variables = [("object", object), ("cluster", cluster), ("gateway", gateway), ("params", params)];
        let mut eval = |cel: &Cel| {
            cel.eval(&self.policy.id, self.context.evaluator, &variables, meter).map_err(|stop| self.count(stop))
        };
        if let Some(when) = &cel.when {
            match eval(when)? {
                Value::Bool(true) => {}
                Value::Bool(false) => return Ok(None),
                other => {
                    return Err(
                        self.invalid(when.field, format!("the result must be a boolean, not {}", type_name(&other)))
                    );
                }
            }
        }
        Patch::read(cel.kind, eval(&cel.patch)?).map(Some).map_err(|why| self.invalid(cel.patch.field, why))
    }

    fn failed(&self, field: &str, failure: Failure) -> Stop {
        self.count(Stop::failed(&self.policy.id, field, failure))
    }

    fn count(&self, stop: Stop) -> Stop {
        self.exhaustions.set(self.exhaustions.get() + u8::from(stop.is_exhaustion()));
        if self.exhaustions.get() >= MAX_EXHAUSTIONS {
            *self.ready.borrow_mut() = Err(stop.clone());
        }
        stop
    }
}

fn read_plugin_result(text: &str) -> Result<Option<Patch>, String> {
    const WANTED: &str = r#"the plugin must return {"jsonPatch": [...]}, {"mergePatch": {...}} or {}"#;
    let Ok(Value::Object(result)) = serde_json::from_str(text) else {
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
