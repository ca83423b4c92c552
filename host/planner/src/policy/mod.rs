//! Policies: what they target, and the rule of their hook in its built-in, CEL or plugin form.
//!
//! A broken policy is still a policy: it keeps its targets, so that they are held rather than let go.

mod certificate;
mod health;
mod nulls;
mod params;
mod placement;
pub(crate) mod plugin;
mod targets;
mod transform;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use pilotage_crds::{Key, Kind, LabelSelector, Mode, ObjectId, PolicyCommon, names};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use self::certificate::{CertificateRule, read_issuer, read_name};
pub(crate) use self::health::{HealthRule, timing};
pub(crate) use self::params::Params;
pub(crate) use self::placement::{PlacementExpressions, PlacementRule};
pub(crate) use self::plugin::PluginDefinition;
pub(crate) use self::targets::Targets;
pub(crate) use self::transform::{Patch, PatchKind, TransformExpressions, TransformRule};
use crate::catalog::Settings;
use crate::evaluator::{CompileError, Evaluator, Expression, Hook, Meter, Plugin, PluginState, Variables};
use crate::hold::{Hold, Stop};
use crate::meta::{self, Meta};
use crate::problem::{Blame, Problem};
use crate::quota;
use crate::schema::Schema;
use crate::selector::Selector;

static SCHEMAS: LazyLock<BTreeMap<String, Schema>> = LazyLock::new(|| {
    let schema_of = |definition: &Value| {
        let kind = definition["spec"]["names"]["kind"].as_str().unwrap_or_default().to_owned();
        (kind, Schema::new(&definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]))
    };
    pilotage_crds::definitions().iter().map(schema_of).collect()
});

/// A policy of any kind.
pub struct Policy {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    created: Option<Timestamp>,
    /// Whether it is in the hub's namespace.
    pub(crate) shared: bool,
    pub(crate) shadow: bool,
    pub(crate) targets: Targets,
    body: Result<Body, Vec<Problem>>,
    /// A digest of the spec as it came, to tell whether it has changed.
    spec: String,
}

pub(crate) struct Body {
    pub(crate) params: Params,
    pub(crate) rule: Rule,
}

pub(crate) enum Rule {
    Placement(PlacementRule),
    Transform(TransformRule),
    Certificate(CertificateRule),
    Health(HealthRule),
}

/// The three forms of every hook.
pub(crate) enum Form<BuiltIn, Expressions> {
    BuiltIn(BuiltIn),
    Cel(Expressions),
    Plugin(Key),
}

impl<BuiltIn, E> Form<BuiltIn, E> {
    /// `cel` is `Some(None)` if the field is there and has no expression.
    fn of(id: &ObjectId, built_in: BuiltIn, cel: Option<Option<E>>, plugin: Option<Key>) -> Result<Self, Problem> {
        match (cel, plugin) {
            (Some(_), Some(_)) => Err(id.error("spec.plugin", "set cel or plugin, not both")),
            (Some(Some(cel)), None) => Ok(Self::Cel(cel)),
            (None, Some(plugin)) => Ok(Self::Plugin(plugin)),
            (_, None) => Ok(Self::BuiltIn(built_in)),
        }
    }
}

impl Rule {
    fn hook(&self) -> Hook {
        match self {
            Self::Placement(_) => Hook::Placement,
            Self::Transform(_) => Hook::Transform,
            Self::Certificate(_) => Hook::Certificate,
            Self::Health(_) => Hook::Health,
        }
    }

    fn expressions(&self) -> Vec<&Cel> {
        match self {
            Self::Placement(PlacementRule { form: Form::Cel(cel), .. }) => {
                [&cel.filter, &cel.score, &cel.weight].into_iter().flatten().collect()
            }
            Self::Transform(TransformRule { form: Form::Cel(cel), .. }) => {
                cel.when.iter().chain([&cel.patch]).collect()
            }
            Self::Certificate(CertificateRule { form: Form::Cel(cel), .. })
            | Self::Health(HealthRule { form: Form::Cel(cel), .. }) => vec![cel],
            _ => Vec::new(),
        }
    }

    fn plugin(&self) -> Option<&Key> {
        match self {
            Self::Placement(PlacementRule { form: Form::Plugin(key), .. })
            | Self::Transform(TransformRule { form: Form::Plugin(key), .. })
            | Self::Certificate(CertificateRule { form: Form::Plugin(key), .. })
            | Self::Health(HealthRule { form: Form::Plugin(key), .. }) => Some(key),
            _ => None,
        }
    }
}

/// One CEL field of a policy. It is compiled when first used, on the thread that runs tenant code.
pub(crate) struct Cel {
    pub(crate) field: &'static str,
    hook: Hook,
    source: String,
    compiled: OnceLock<Result<Arc<dyn Expression>, CompileError>>,
}

impl Cel {
    fn new(hook: Hook, field: &'static str, source: String) -> Self {
        Self { field, hook, source, compiled: OnceLock::new() }
    }

    pub(crate) fn compiled(&self, policy: &ObjectId, evaluator: &dyn Evaluator) -> Result<&dyn Expression, Problem> {
        let compiled = self.compiled.get_or_init(|| evaluator.compile(&self.source, self.hook.variables()));
        compiled.as_deref().map_err(|error| policy.error(self.field, &error.message))
    }

    pub(crate) fn eval(
        &self,
        policy: &ObjectId,
        evaluator: &dyn Evaluator,
        variables: &Variables<'_>,
        meter: &mut Meter,
    ) -> Result<Value, Stop> {
        let expression =
            self.compiled(policy, evaluator).map_err(|problem| Stop::held(Hold::INVALID_POLICY, problem))?;
        expression.eval(variables, meter).map_err(|failure| Stop::failed(policy, self.field, failure))
    }
}

impl Policy {
    pub(crate) fn of(kind: Kind, object: &Value, settings: &Settings) -> Self {
        let meta = Meta::of(object);
        let id = ObjectId::new(kind, meta.key);
        let shared = id.key.namespace == settings.hub_namespace;
        let mut admitted = object.clone();
        let mut problems = admit(&id, &mut admitted);
        let params = Params::take(&id, &mut admitted).map_err(|problem| problems.push(problem)).unwrap_or_default();
        problems.extend(nulls::check(&id, object));
        let spec = &admitted["spec"];
        let targets = Targets::of(&id, spec, shared, &mut problems);
        if shared && kind == Kind::PlacementPolicy {
            problems.extend(placement::check_guardrail(&id, spec));
        }
        if shared && kind == Kind::DNSHealthCheck && !spec["headersSecretRef"].is_null() {
            let message = "a shared check would send these headers to tenants' backends; remove it, or move the check \
                           to the tenant's namespace";
            problems.push(id.error("spec.headersSecretRef", message));
        }
        let body = if problems.is_empty() {
            read_body(&id, spec, params, settings).map_err(|problem| vec![problem])
        } else {
            Err(problems)
        };
        Self {
            generation: meta.generation,
            created: meta.created,
            shared,
            shadow: serde_json::from_value::<Mode>(spec["mode"].clone()).is_ok_and(|mode| mode == Mode::Shadow),
            targets,
            body,
            spec: names::digest([object["spec"].to_string()]),
            id,
        }
    }

    /// Its kind, namespace and name.
    pub fn id(&self) -> &ObjectId {
        &self.id
    }

    /// Everything that is wrong with the policy itself. This compiles its CEL.
    pub fn check(&self, evaluator: &dyn Evaluator) -> Vec<Problem> {
        match &self.body {
            Ok(body) => {
                body.rule.expressions().iter().filter_map(|cel| cel.compiled(&self.id, evaluator).err()).collect()
            }
            Err(problems) => problems.clone(),
        }
    }

    /// Whether it is in shadow mode.
    pub fn is_shadow(&self) -> bool {
        self.shadow
    }

    /// The Plugin that it calls.
    pub fn plugin(&self) -> Option<&Key> {
        self.body.as_ref().ok()?.rule.plugin()
    }

    /// The `count` of a PlacementPolicy.
    pub(crate) fn count(&self) -> Option<usize> {
        match &self.body.as_ref().ok()?.rule {
            Rule::Placement(rule) => rule.count,
            _ => None,
        }
    }

    /// Among rivals the least wins: `targetRefs`, then the oldest, then the first name. One whose
    /// targets cannot be read is a rival only where it won last time, and keeps that place.
    pub(crate) fn precedence(&self) -> (u8, Timestamp, &str) {
        let by_targets = match self.targets {
            Targets::Unknown => 0,
            Targets::Named { .. } => 1,
            Targets::Selected { .. } => 2,
        };
        (by_targets, self.created.unwrap_or(Timestamp::MAX), &self.id.key.name)
    }

    pub(crate) fn body(&self) -> Result<&Body, Stop> {
        self.body.as_ref().map_err(|problems| Stop::held(Hold::INVALID_POLICY, problems[0].clone()))
    }

    /// Holds unless all of its CEL compiles, whether or not this decision would reach it.
    pub(crate) fn ensure_valid(&self, evaluator: &dyn Evaluator) -> Result<(), Stop> {
        self.check(evaluator)
            .into_iter()
            .next()
            .map_or(Ok(()), |problem| Err(Stop::held(Hold::INVALID_POLICY, problem)))
    }

    /// Its plugin, once that is loaded, exports the hook and accepts the params.
    pub(crate) fn ready_plugin(
        &self,
        key: &Key,
        plugins: &BTreeMap<Key, PluginState>,
    ) -> Result<Arc<dyn Plugin>, Stop> {
        let body = self.body()?;
        let unavailable = |why: String| {
            Err(Stop::held(
                Hold::PLUGIN_UNAVAILABLE,
                self.id.error("spec.plugin.name", format!("the Plugin {key} {why}")),
            ))
        };
        let plugin = match plugins.get(key) {
            None => return unavailable("does not exist; create it".into()),
            Some(PluginState::Pending) => return Err(Stop::Waiting(self.id.clone())),
            Some(PluginState::Failed(why)) => return unavailable(format!("cannot be loaded: {why}")),
            Some(PluginState::Ready(plugin)) => plugin,
        };
        let hook = body.rule.hook();
        if !plugin.exports(hook) {
            return unavailable(format!("does not export the {hook} hook; export it, or name another plugin"));
        }
        let checked = plugin.check_params(body.params.json()).result;
        checked.map_err(|failure| Stop::failed(&self.id, "spec.params", failure))?;
        Ok(plugin.clone())
    }
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, self.generation, self.created, &self.spec, self.body.as_ref().err())
            == (&other.id, other.generation, other.created, &other.spec, other.body.as_ref().err())
    }
}

impl Eq for Policy {}

/// Adds the defaults to one of our objects, and returns what the API server would refuse in it.
pub(crate) fn admit(id: &ObjectId, object: &mut Value) -> Vec<Problem> {
    if let Some(refusal) = quota::refusal(id, object) {
        return vec![refusal];
    }
    let mut problems = meta::check(id, &object["metadata"]);
    problems.extend(SCHEMAS[id.kind.name()].admit(id, object));
    problems
}

pub(crate) fn typed<T: DeserializeOwned>(id: &ObjectId, field: &str, value: &Value) -> Result<T, Problem> {
    T::deserialize(value).map_err(|error| id.error(field, error.to_string()))
}

fn read_body(id: &ObjectId, spec: &Value, params: Params, settings: &Settings) -> Result<Body, Problem> {
    let common: PolicyCommon = typed(id, "spec", spec)?;
    let plugin = common
        .plugin
        .map(|plugin| Key::new(if plugin.shared { &settings.hub_namespace } else { &id.key.namespace }, plugin.name));
    let rule = match id.kind {
        Kind::TransformPolicy => {
            Rule::Transform(TransformRule::read(id, typed(id, "spec", spec)?, plugin, &settings.attached_kinds)?)
        }
        Kind::CertificatePolicy => Rule::Certificate(CertificateRule::read(id, typed(id, "spec", spec)?, plugin)?),
        Kind::DNSHealthCheck => Rule::Health(HealthRule::read(id, typed(id, "spec", spec)?, plugin)?),
        _ => Rule::Placement(PlacementRule::read(id, typed(id, "spec", spec)?, plugin)?),
    };
    Ok(Body { params, rule })
}

fn duration_within(text: &str, allowed: RangeInclusive<Duration>) -> Option<Duration> {
    Duration::try_from(text.parse::<SignedDuration>().ok()?).ok().filter(|time| allowed.contains(time))
}

fn cluster_selector(id: &ObjectId, selector: Option<&LabelSelector>) -> Result<Selector, Problem> {
    selector
        .map_or(Ok(Selector::default()), Selector::try_from)
        .map_err(|message| id.error("spec.clusterSelector", message))
}
