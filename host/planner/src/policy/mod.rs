//! Policies: what they target, and the rule for their hook in its built-in, CEL or plugin form.
//!
//! An invalid policy keeps its targets. Its gateways are then held, rather than treated as if it did not exist.

mod certificate;
mod expressions;
mod health;
mod nulls;
mod params;
mod placement;

mod rollout;
mod shapes;
mod targets;
mod transform;

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::{CelVariable, Key, LabelSelector, Mode, ObjectId, PackedObject, PolicyCommon, PolicyKind, names};
use pilotage_model::{ManifestExt, Meta, Selector};
use serde::Deserialize;
use serde_json::Value;

pub(crate) use self::certificate::{CertificateRule, read_certificate_name};
pub(crate) use self::expressions::Cel;
pub(crate) use self::health::{HealthRule, timing};
pub(crate) use self::params::Params;
pub(crate) use self::placement::{PlacementExpressions, PlacementRule};
pub(crate) use self::rollout::{RolloutRule, StageRule};
use self::targets::TargetGateways;
pub(crate) use self::transform::{Patch, PatchKind, TransformRule};
use crate::crd::{admit_resource, duration_within, parse_field};
use crate::evaluator::{Hook, Plugin, PluginState};
use crate::hold::{Blocker, Hold};
use crate::problem::{Problem, ProblemExt};
use crate::settings::Settings;

/// The history can name the edited field of a PlacementPolicy whose spec has at most this many bytes.
const MAX_KEPT_SPEC_BYTES: usize = 4096;
const TICKS: RangeInclusive<Duration> = Duration::from_secs(10)..=Duration::from_secs(720 * 3600);

/// A policy of any kind.
pub struct Policy {
    pub(crate) id: ObjectId,
    pub(crate) kind: PolicyKind,
    pub(crate) generation: i64,
    created: Option<Timestamp>,
    /// Whether the policy is in the hub's namespace, and so applies to tenants' gateways.
    pub(crate) shared: bool,
    pub(crate) shadow: bool,
    pub(crate) targets: TargetGateways,
    body: Result<Body, Vec<Problem>>,
    /// A digest of the original spec, to tell whether it has changed.
    pub(crate) digest: String,
    /// The spec of a PlacementPolicy, unless it is large.
    pub(crate) spec: Option<PackedObject>,
}

pub(crate) struct Body {
    pub(crate) params: Params,
    pub(crate) rule: Rule,
    pub(crate) tick: Option<Duration>,
    variables: Vec<CelVariable>,
    /// The digest of the latest entries from ConfigMaps that the types were checked against, and what was wrong.
    checked: Mutex<Option<(String, Option<Problem>)>>,
}

pub(crate) enum Rule {
    Placement(PlacementRule),
    Transform(TransformRule),
    Certificate(CertificateRule),
    Health(HealthRule),
    Rollout(RolloutRule),
}

/// The rule of a kind of policy that has a hook.
pub(crate) trait HookRule: 'static {
    const HOOK: Hook;
    /// The settings of the built-in form.
    type BuiltIn;
    /// The expressions of the CEL form.
    type Cel;

    /// Picks this kind of rule out of any policy's.
    fn of(rule: &Rule) -> Option<&Self>;

    fn form(&self) -> &Form<Self::BuiltIn, Self::Cel>;
}

/// The three forms of every hook.
pub(crate) enum Form<BuiltIn, Expressions> {
    BuiltIn(BuiltIn),
    Cel(Expressions),
    Plugin(Key),
}

impl<BuiltIn, E> Form<BuiltIn, E> {
    /// Picks the form. `cel` is `Some(None)` if that field is present but has no expression.
    fn of(id: &ObjectId, built_in: BuiltIn, cel: Option<Option<E>>, plugin: Option<Key>) -> Result<Self, Problem> {
        match (cel, plugin) {
            (Some(_), Some(_)) => Err(id.error("spec.plugin", "set cel or plugin, not both")),
            (Some(Some(cel)), None) => Ok(Self::Cel(cel)),
            (None, Some(plugin)) => Ok(Self::Plugin(plugin)),
            (_, None) => Ok(Self::BuiltIn(built_in)),
        }
    }

    /// Whether the form is CEL or a plugin.
    pub(crate) fn is_tenant_code(&self) -> bool {
        !matches!(self, Self::BuiltIn(_))
    }

    fn cel(&self) -> Option<&E> {
        if let Self::Cel(expressions) = self { Some(expressions) } else { None }
    }

    fn plugin(&self) -> Option<&Key> {
        if let Self::Plugin(key) = self { Some(key) } else { None }
    }
}

impl Rule {
    fn hook(&self) -> Option<Hook> {
        match self {
            Self::Placement(_) => Some(Hook::Placement),
            Self::Transform(_) => Some(Hook::Transform),
            Self::Certificate(_) => Some(Hook::Certificate),
            Self::Health(_) => Some(Hook::Health),
            Self::Rollout(_) => None,
        }
    }

    fn expressions(&self) -> Vec<&Cel> {
        match self {
            Self::Placement(rule) => {
                rule.form.cel().into_iter().flat_map(|cel| [&cel.filter, &cel.score, &cel.weight]).flatten().collect()
            }
            Self::Transform(rule) => {
                rule.form.cel().into_iter().flat_map(|cel| cel.when.iter().chain([&cel.patch])).collect()
            }
            Self::Certificate(rule) => rule.form.cel().into_iter().collect(),
            Self::Health(rule) => rule.form.cel().into_iter().collect(),
            Self::Rollout(_) => Vec::new(),
        }
    }

    fn plugin(&self) -> Option<&Key> {
        match self {
            Self::Placement(rule) => rule.form.plugin(),
            Self::Transform(rule) => rule.form.plugin(),
            Self::Certificate(rule) => rule.form.plugin(),
            Self::Health(rule) => rule.form.plugin(),
            Self::Rollout(_) => None,
        }
    }
}

impl Policy {
    pub(crate) fn of(kind: PolicyKind, object: &Value, settings: &Settings) -> Self {
        let meta = Meta::of(object);
        let id = ObjectId::new(kind.kind(), meta.key);
        let shared = id.key.namespace == settings.hub_namespace;
        let mut admitted = object.clone();
        let mut problems = admit_resource(&id, &mut admitted);
        let params = Params::take(&id, &mut admitted).map_err(|problem| problems.push(problem)).unwrap_or_default();
        problems.extend(nulls::check(&id, object));
        let spec = admitted.spec();
        let targets = TargetGateways::of(&id, spec, shared, &mut problems);
        match kind {
            PolicyKind::Placement if shared => problems.extend(placement::check_guardrail(&id, spec)),
            PolicyKind::Health if shared => problems.extend(health::check_shared(&id, spec)),
            PolicyKind::Placement
            | PolicyKind::Transform
            | PolicyKind::Certificate
            | PolicyKind::Health
            | PolicyKind::Rollout => {}
        }
        let body = if problems.is_empty() {
            read_body(kind, &id, spec, params, settings).map_err(|problem| vec![problem])
        } else {
            Err(problems)
        };
        let spec_text = object.spec().to_string();
        let keeps_spec = kind == PolicyKind::Placement && spec_text.len() <= MAX_KEPT_SPEC_BYTES;
        Self {
            generation: meta.generation,
            created: meta.created,
            shared,
            kind,
            shadow: Mode::deserialize(&spec["mode"]).is_ok_and(|mode| mode == Mode::Shadow),
            targets,
            body,
            digest: names::digest([spec_text]),
            spec: keeps_spec.then(|| PackedObject::of(object.spec())),
            id,
        }
    }

    /// The policy's kind, namespace and name.
    pub fn id(&self) -> &ObjectId {
        &self.id
    }

    /// The ConfigMaps that the policy's `params` come from.
    pub fn config_maps(&self) -> impl Iterator<Item = &ObjectId> {
        self.body.iter().flat_map(|body| body.params.sources()).map(|source| &source.config_map)
    }

    /// Whether the policy is in shadow mode.
    pub fn is_shadow(&self) -> bool {
        self.shadow
    }

    /// The Plugin that the policy calls.
    pub fn plugin(&self) -> Option<&Key> {
        self.body.as_ref().ok()?.rule.plugin()
    }

    /// The policy's rule, if the policy is well formed and of this kind.
    pub(crate) fn rule<R: HookRule>(&self) -> Option<&R> {
        R::of(&self.body.as_ref().ok()?.rule)
    }

    /// The rule of a RolloutPolicy, or the first thing that is wrong with it.
    pub(crate) fn rollout_rule(&self) -> Result<&RolloutRule, Blocker> {
        match &self.body()?.rule {
            Rule::Rollout(rule) => Ok(rule),
            _ => unreachable!("a stage is given only policies of its own kind"),
        }
    }

    /// The sort key among competing policies, of which the least wins: `targetRefs` before a selector, then the oldest,
    /// then the first name. A policy whose targets cannot be read competes only where it won last time, and keeps
    /// winning there.
    pub(crate) fn precedence(&self) -> (u8, Timestamp, &str) {
        let by_targets = match self.targets {
            TargetGateways::Unknown => 0,
            TargetGateways::Named { .. } => 1,
            TargetGateways::Selected { .. } => 2,
        };
        (by_targets, self.created.unwrap_or(Timestamp::MAX), &self.id.key.name)
    }

    pub(crate) fn body(&self) -> Result<&Body, Blocker> {
        self.body.as_ref().map_err(|problems| Blocker::held(Hold::INVALID_POLICY, problems[0].clone()))
    }

    /// Returns the policy's plugin, if it is loaded, exports the hook and accepts the `params` that are given.
    pub(crate) fn ready_plugin(
        &self,
        key: &Key,
        plugins: &BTreeMap<Key, PluginState>,
        params: Option<&Params>,
    ) -> Result<Arc<dyn Plugin>, Blocker> {
        let body = self.body()?;
        let unavailable = |why: String| {
            Err(Blocker::held(
                Hold::PLUGIN_UNAVAILABLE,
                self.id.error("spec.plugin.name", format!("the Plugin {key} {why}")),
            ))
        };
        let plugin = match plugins.get(key) {
            None => return unavailable("does not exist; create it".into()),
            Some(PluginState::Pending) => return Err(Blocker::Waiting(self.id.clone())),
            Some(PluginState::Failed(why)) => return unavailable(format!("cannot be loaded: {why}")),
            Some(PluginState::Ready(plugin)) => plugin,
        };
        if let Some(hook) = body.rule.hook().filter(|hook| !plugin.exports(*hook)) {
            return unavailable(format!("does not export the {hook} hook; export it, or name another plugin"));
        }
        let checked = params.map_or(Ok(()), |params| plugin.check_params(params.json()).result);
        checked.map_err(|failure| Blocker::failed(&self.id, "spec.params", failure))?;
        Ok(plugin.clone())
    }
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, self.generation, self.created, &self.digest, self.body.as_ref().err())
            == (&other.id, other.generation, other.created, &other.digest, other.body.as_ref().err())
    }
}

impl Eq for Policy {}

fn read_body(
    kind: PolicyKind,
    id: &ObjectId,
    spec: &Value,
    params: Params,
    settings: &Settings,
) -> Result<Body, Problem> {
    let common: PolicyCommon = parse_field(id, "spec", spec)?;
    let plugin = common
        .plugin
        .map(|plugin| Key::new(if plugin.shared { &settings.hub_namespace } else { &id.key.namespace }, plugin.name));
    let rule = match kind {
        PolicyKind::Transform => {
            Rule::Transform(TransformRule::read(id, parse_field(id, "spec", spec)?, plugin, &settings.attached_kinds)?)
        }
        PolicyKind::Certificate => {
            Rule::Certificate(CertificateRule::read(id, parse_field(id, "spec", spec)?, plugin)?)
        }
        PolicyKind::Health => Rule::Health(HealthRule::read(id, parse_field(id, "spec", spec)?, plugin)?),
        PolicyKind::Rollout => Rule::Rollout(RolloutRule::read(id, &parse_field(id, "spec", spec)?)?),
        PolicyKind::Placement => Rule::Placement(PlacementRule::read(id, parse_field(id, "spec", spec)?, plugin)?),
    };
    let tick = common.tick.map(|text| {
        let tick = duration_within(&text, TICKS).filter(|tick| tick.subsec_nanos() == 0);
        tick.ok_or_else(|| id.error("spec.tick", "must be whole seconds from 10s to 720h, as in 1h"))
    });
    Ok(Body {
        params: params.with_sources(id, common.params_from, &settings.hub_namespace)?,
        rule,
        tick: tick.transpose()?,
        variables: read_variables(id, spec)?,
        checked: Mutex::default(),
    })
}

fn read_variables(id: &ObjectId, spec: &Value) -> Result<Vec<CelVariable>, Problem> {
    let variables: Option<Vec<CelVariable>> = parse_field(id, "spec.cel.variables", &spec["cel"]["variables"])?;
    let (variables, mut names) = (variables.unwrap_or_default(), HashSet::new());
    match variables.iter().position(|variable| !names.insert(&variable.name)) {
        Some(index) => Err(id.error(format!("spec.cel.variables[{index}].name"), "another variable has this name")),
        None => Ok(variables),
    }
}

fn cluster_selector(id: &ObjectId, selector: Option<&LabelSelector>) -> Result<Selector, Problem> {
    selector
        .map_or(Ok(Selector::default()), Selector::try_from)
        .map_err(|message| id.error("spec.clusterSelector", message))
}
