//! The rule of a TransformPolicy, and the kinds of patch that every form ends in.

use json_patch::PatchOperation;
use pilotage_crds::{Key, Kind, ObjectId, TransformPolicySpec};
use pilotage_model::text::{did_you_mean, printable, quote, truncate, type_name};
use pilotage_model::{GatewaySpec, Listener, Selector};
use serde::Deserialize;
use serde_json::Value;

use super::{Cel, Form, HookRule, Rule, cluster_selector};
use crate::evaluator::{Hook, ResultKind};
use crate::gateway::MAX_LISTENERS;
use crate::problem::{Problem, ProblemExt};
use crate::schema::is_too_deep;

const MAX_PATH_DEPTH: usize = 100;
const TRANSFORMABLE: [Kind; 5] = [Kind::Gateway, Kind::ListenerSet, Kind::HTTPRoute, Kind::GRPCRoute, Kind::ConfigMap];

pub(crate) struct TransformRule {
    pub(crate) selector: Selector,
    /// The kinds to transform. They are matched by name, which kinds of different groups can share.
    pub(crate) kinds: Vec<&'static str>,
    pub(crate) order: i32,
    pub(crate) form: Form<Patch, TransformExpressions>,
}

pub(crate) struct TransformExpressions {
    pub(crate) when: Option<Cel>,
    pub(crate) patch: Cel,
    pub(crate) kind: PatchKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PatchKind {
    Json,
    Merge,
    Configuration,
}

#[derive(Clone, Debug)]
pub(crate) enum Patch {
    Json(Vec<PatchOperation>),
    Merge(Value),
    /// Like a merge patch, except that listeners are merged by name.
    Configuration(Value),
}

impl TransformRule {
    pub(super) fn read(
        id: &ObjectId,
        spec: TransformPolicySpec,
        plugin: Option<Key>,
        attached: &[Kind],
    ) -> Result<Self, Problem> {
        let kinds = spec.kinds.iter().enumerate().map(|(index, name)| {
            let known = || TRANSFORMABLE.iter().chain(attached).map(|kind| kind.name());
            known().find(|kind| kind == name).ok_or_else(|| {
                let (all, hint) = (known().collect::<Vec<_>>().join(", "), did_you_mean(name, known()));
                let message = format!("only {all} can be transformed, not {}{hint}", quote(name));
                id.error(format!("spec.kinds[{index}]"), message)
            })
        });
        let fixed =
            |kind, field, value| Patch::read(kind, value).map(Form::BuiltIn).map_err(|why| id.error(field, why));

        let form = match (spec.json_patch, spec.merge_patch, spec.cel, plugin) {
            (Some(operations), None, None, None) => fixed(PatchKind::Json, "spec.jsonPatch", operations.into())?,
            (None, Some(patch), None, None) => fixed(PatchKind::Merge, "spec.mergePatch", patch)?,
            (None, None, Some(sources), None) => {
                let (kind, patch) = match (sources.json_patch, sources.merge_patch, sources.apply_configuration) {
                    (Some(source), None, None) => {
                        (PatchKind::Json, Cel::new("spec.cel.jsonPatch", ResultKind::Maps, source))
                    }
                    (None, Some(source), None) => {
                        (PatchKind::Merge, Cel::new("spec.cel.mergePatch", ResultKind::Map, source))
                    }
                    (None, None, Some(source)) => {
                        (PatchKind::Configuration, Cel::new("spec.cel.applyConfiguration", ResultKind::Map, source))
                    }
                    _ => {
                        return Err(
                            id.error("spec.cel", "set exactly one of jsonPatch, mergePatch and applyConfiguration")
                        );
                    }
                };
                Form::Cel(TransformExpressions {
                    when: sources.when.map(|when| Cel::new("spec.cel.when", ResultKind::Bool, when)),
                    patch,
                    kind,
                })
            }
            (None, None, None, Some(plugin)) => Form::Plugin(plugin),
            _ => return Err(id.error("spec", "set exactly one of jsonPatch, mergePatch, cel and plugin")),
        };
        let selector = cluster_selector(id, spec.cluster_selector.as_ref())?;
        Ok(Self { selector, kinds: kinds.collect::<Result<_, _>>()?, order: spec.order, form })
    }
}

impl HookRule for TransformRule {
    const HOOK: Hook = Hook::Transform;
    type BuiltIn = Patch;
    type Cel = TransformExpressions;

    fn of(rule: &Rule) -> Option<&Self> {
        if let Rule::Transform(rule) = rule { Some(rule) } else { None }
    }

    fn form(&self) -> &Form<Patch, TransformExpressions> {
        &self.form
    }
}

impl Patch {
    pub(crate) fn read(kind: PatchKind, value: Value) -> Result<Self, String> {
        match (kind, value) {
            (PatchKind::Merge, patch @ Value::Object(_)) => Ok(Self::Merge(patch)),
            (PatchKind::Merge, other) => Err(format!("a merge patch must be a map, not {}", type_name(&other))),
            (PatchKind::Configuration, fields @ Value::Object(_)) => Ok(Self::Configuration(fields)),
            (PatchKind::Configuration, other) => {
                Err(format!("the result must be an Object or a map, not {}", type_name(&other)))
            }
            (PatchKind::Json, Value::Array(operations)) => {
                let read = |(index, operation): (usize, Value)| {
                    PatchOperation::deserialize(operation).map_err(|error| {
                        format!(
                            "operation {index} is not valid JSON Patch: {}",
                            truncate(&printable(&error.to_string()), 200)
                        )
                    })
                };
                operations.into_iter().enumerate().map(read).collect::<Result<_, _>>().map(Self::Json)
            }
            (PatchKind::Json, other) => {
                Err(format!("a JSON Patch must be a list of operations, not {}", type_name(&other)))
            }
        }
    }

    /// Patches `object`, and leaves it half patched on failure. At most `budget` bytes are copied or moved, because
    /// forty `copy` operations could otherwise double an object into terabytes.
    pub(crate) fn apply(&self, object: &mut Value, mut budget: usize) -> Result<(), String> {
        let operations = match self {
            Self::Merge(patch) => {
                json_patch::merge(object, patch);
                return Ok(());
            }
            Self::Configuration(fields) => return configure(object, fields.clone()),
            Self::Json(operations) => operations,
        };
        for (index, operation) in operations.iter().enumerate() {
            let refuse = |why: &str| {
                format!("operation {index} fails at {}: {why}", truncate(&printable(operation.path().as_str()), 200))
            };
            let from = match operation {
                PatchOperation::Copy(copy) => object.pointer(copy.from.as_str()),
                PatchOperation::Move(moved) => object.pointer(moved.from.as_str()),
                _ => None,
            };
            if let Some(from) = from {
                budget = budget
                    .checked_sub(from.to_string().len())
                    .ok_or_else(|| refuse("it copies more than fits in a Delivery (--max-delivery-bytes)"))?;
            }
            // The depth is checked at each step, since every operation can add to it.
            if operation.path().count() > MAX_PATH_DEPTH || from.is_some_and(is_too_deep) {
                return Err(refuse("the result would be nested too deeply"));
            }
            json_patch::patch_unsafe(object, std::slice::from_ref(operation)).map_err(|error| {
                refuse(match error.kind {
                    json_patch::PatchErrorKind::TestFailed => "the value there is not the one tested for",
                    json_patch::PatchErrorKind::InvalidFromPointer => "there is nothing at `from`",
                    json_patch::PatchErrorKind::CannotMoveInsideItself => "a value cannot move into itself",
                    _ => "the object has no such path",
                })
            })?;
        }
        Ok(())
    }
}

/// Merges `fields` into `object`. A listener is merged into the one with its name, or else added at the end.
fn configure(object: &mut Value, mut fields: Value) -> Result<(), String> {
    if let (Some(wanted), Some(listeners)) =
        (GatewaySpec::listeners_mut(&mut fields), GatewaySpec::listeners_mut(object))
    {
        let mut merged = std::mem::take(listeners);
        for (index, listener) in wanted.iter().enumerate() {
            let name = Listener(listener).name();
            if name.is_empty() {
                return Err(format!("spec.listeners[{index}] of the result needs a name, by which it is merged"));
            }
            let position = merged.iter().position(|known| Listener(known).name() == name).unwrap_or(merged.len());
            if position == merged.len() && position >= MAX_LISTENERS {
                return Err(format!("the result would have more than {MAX_LISTENERS} listeners"));
            }
            merged.resize(merged.len().max(position + 1), Value::Null);
            json_patch::merge(&mut merged[position], listener);
        }
        *wanted = merged;
    }
    json_patch::merge(object, &fields);
    Ok(())
}
