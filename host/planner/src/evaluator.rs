//! The interface between the planner and the engine that runs tenants' code.
//!
//! An implementation must be deterministic: the same input gives the same result, the same cost and the same error
//! text. The one exception is [`FailureKind::Deadline`].

use std::fmt;
use std::sync::Arc;

use pilotage_crds::CelVariable;
use serde_json::Value;

use crate::fleet::{Field, FleetView};
use crate::shape::Shape;

/// One of the four decisions that tenants can take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    /// Which clusters get a gateway.
    Placement,
    /// The form in which one cluster gets an object.
    Transform,
    /// Which certificate serves a listener.
    Certificate,
    /// The share of a host's traffic that each endpoint gets.
    Health,
}

impl Hook {
    /// Every hook.
    pub const ALL: [Self; 4] = [Self::Placement, Self::Transform, Self::Certificate, Self::Health];

    /// The fields of the JSON that a plugin gets, in order. Where a hook is called many times the large fields come
    /// last, so that a guest which does not need them can stop reading.
    pub(crate) fn plugin_fields(self) -> &'static [&'static str] {
        match self {
            Self::Placement => &["params", "explain", "gateway"],
            Self::Transform => &["cluster", "params", "object", "gateway"],
            Self::Certificate => &["certificates", "gateway", "host", "listener", "params", "zone"],
            Self::Health => &["endpoints", "gateway", "host", "params"],
        }
    }

    /// How often a policy may run out of budget in one decision before it is no longer called. A transform gets
    /// several tries, so that one unusual cluster does not hold all the others.
    pub(crate) fn max_exhaustions(self) -> u8 {
        match self {
            Self::Transform => 3,
            Self::Placement | Self::Certificate | Self::Health => 1,
        }
    }
}

impl Hook {
    /// The name of the hook's WIT interface.
    pub fn name(self) -> &'static str {
        match self {
            Self::Placement => "placement",
            Self::Transform => "transform",
            Self::Certificate => "certificate",
            Self::Health => "health",
        }
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The values of an expression's variables, by name.
pub type Variables<'a> = [(&'a str, &'a Value)];

/// The CEL cost of one decision so far. The evaluator adds to it, and enforces the limit.
#[derive(Debug, Default)]
pub struct Meter {
    /// Cost units spent.
    pub spent: u64,
}

/// Why an expression does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CompileError {
    /// One line with the mistake and its fix. If the mistake has a position, the source and a caret follow.
    pub message: String,
    /// The index of the variable that has the mistake, or `None` if the expression itself has.
    pub variable: Option<usize>,
}

impl CompileError {
    /// A mistake in the expression itself.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), variable: None }
    }

    /// The policy's field with the variable that has this index.
    pub fn field_of_variable(index: usize) -> String {
        format!("spec.cel.variables[{index}].expression")
    }
}

/// Why tenant code gave no usable result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// What kind of failure it was.
    pub kind: FailureKind,
    /// A short message that is the same on every run, and never quotes a whole object.
    pub message: String,
}

impl Failure {
    /// A failure of the given kind.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }
}

/// The kinds of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The expression erred, or the plugin returned an error or trapped.
    Error,
    /// A deterministic limit was reached: cost, fuel, memory, stack or the size of the result.
    Budget,
    /// The call timed out, or the machine was short of resources. The same input may succeed later.
    Deadline,
    /// The code finished, but its result cannot be used.
    InvalidResult,
}

/// One expression of a policy, with all that it is checked against.
#[derive(Clone)]
pub struct Source<'a> {
    /// The hook that it decides.
    pub hook: Hook,
    /// The policy, as reports name it.
    pub policy: &'a str,
    /// The policy's field.
    pub field: &'a str,
    /// The expression.
    pub text: &'a str,
    /// The policy's `cel.variables`.
    pub variables: &'a [CelVariable],
    /// What it may read besides `params` and `variables`.
    pub inputs: Vec<(&'static str, Shape)>,
    /// The `params`, or `None` if they may be anything.
    pub params: Option<&'a Value>,
    /// The entries of `params` that are missing above, because they come from ConfigMaps that have not been read.
    pub unread_params: Vec<&'a str>,
    /// What it has to give.
    pub result: ResultKind,
}

impl<'a> Source<'a> {
    /// An expression for this hook that may have any `params` and any result.
    pub fn new(hook: Hook, text: &'a str, inputs: Vec<(&'static str, Shape)>) -> Self {
        let (policy, field, variables, params, unread_params) = Default::default();
        Self { hook, policy, field, text, variables, inputs, params, unread_params, result: ResultKind::Any }
    }
}

/// What an expression has to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultKind {
    /// Any value.
    Any,
    /// A boolean.
    Bool,
    /// A number of any type.
    Number,
    /// A map.
    Map,
    /// A list of maps.
    Maps,
}

/// Compiles CEL.
pub trait Evaluator: Send + Sync {
    /// Compiles `source`, and refuses it if some input could make it fail for a value's type.
    fn compile(&self, source: &Source<'_>) -> Result<Arc<dyn Expression>, CompileError>;
}

/// A compiled CEL expression.
pub trait Expression: Send + Sync {
    /// Evaluates once.
    fn eval(&self, variables: &Variables<'_>, meter: &mut Meter) -> Result<Value, Failure>;

    /// Evaluates with `cluster` bound to each of `clusters`, which index into `fleet`.
    ///
    /// An error on one cluster is that cluster's answer; running out of budget fails the whole call.
    fn eval_each(
        &self,
        variables: &Variables<'_>,
        fleet: &FleetView,
        clusters: &[u32],
        meter: &mut Meter,
    ) -> Result<Answers, Failure>;

    /// Says why the expression is false for each of `clusters`, in any order. This never fails: the clusters that are
    /// left when the budget runs out get no explanation, and nor does any if the implementation has none to give.
    fn why_false(&self, _: &Variables<'_>, _: &FleetView, _clusters: &[u32], _: &mut Meter) -> Vec<FalseTerm> {
        Vec::new()
    }

    /// The fields of `cluster` that the expression can read, or `None` if its source does not show which.
    fn cluster_fields(&self) -> Option<Vec<Field<'_>>>;

    /// Whether the source names this field, of whichever value. An input that changes often is given only to
    /// expressions that name it, so that the others need not run again.
    fn names(&self, field: &str) -> bool;

    /// The keys that the source looks up in any `properties`, or `None` if it may read them all.
    fn property_keys(&self) -> Option<Vec<&str>>;
}

/// An expression's answers for many clusters. Clusters that agree in every field that it reads share one answer.
#[derive(Debug, Default)]
pub struct Answers {
    /// Each answer: a value, or the text of an error.
    pub outcomes: Vec<Result<Value, String>>,
    /// For each cluster that was asked about, in order, the index of its answer in `outcomes`.
    pub of_cluster: Vec<u32>,
}

/// Why an expression is false for one cluster. Both texts are short, and on one line.
#[derive(Debug)]
pub struct FalseTerm {
    /// The cluster's index in the fleet.
    pub cluster: u32,
    /// The first false one of the terms that `&&` joins, or else the whole expression.
    pub term: String,
    /// The values that the term reads, as in `cluster.labels.cost is "90"`. It is empty if the term reads none.
    pub values: String,
}

/// A loaded plugin. Every call runs in a new instance.
pub trait Plugin: Send + Sync {
    /// `sha256:` and the digest of the `.wasm` file.
    fn digest(&self) -> &str;

    /// Whether the plugin exports this hook.
    fn exports(&self, hook: Hook) -> bool;

    /// Asks the plugin whether it accepts these `params`. A plugin that has no such check accepts any.
    fn check_params(&self, params: &str) -> Called<()>;

    /// Calls the placement hook. The caller has to check the choices.
    fn place(&self, input: &str, fleet: &FleetView, candidates: &[u32]) -> Called<Placed>;

    /// Calls one of the hooks that take and return JSON: all but placement.
    fn call(&self, hook: Hook, input: &str) -> Called<String>;
}

/// The result of one plugin call, with its logs and its cost.
#[derive(Debug)]
pub struct Called<T> {
    /// What the plugin returned.
    pub result: Result<T, Failure>,
    /// The lines that the plugin logged, up to the limit.
    pub logs: Vec<String>,
    /// The fuel that the call used.
    pub fuel: u64,
}

/// What a placement plugin returned.
#[derive(Debug, Default)]
pub struct Placed {
    /// The clusters that the plugin chose.
    pub choices: Vec<Choice>,
    /// The plugin's reasons for leaving clusters out, with at most one for each cluster.
    pub rejections: Vec<(u32, String)>,
}

/// A cluster that a placement rule chose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// The cluster's index in the fleet.
    pub cluster: u32,
    /// The cluster's score. A higher score wins.
    pub score: f64,
    /// The cluster's DNS weight, or `None` for the default.
    pub weight: Option<u8>,
}

impl Choice {
    pub(crate) fn unscored(cluster: u32) -> Self {
        Self { cluster, score: 0.0, weight: None }
    }
}

/// The loading state of a plugin.
#[derive(Clone)]
pub enum PluginState {
    /// The plugin is compiled and can be called.
    Ready(Arc<dyn Plugin>),
    /// The plugin is still loading. Results that need it wait.
    Pending,
    /// The plugin cannot be loaded, for this reason.
    Failed(String),
}

impl PartialEq for PluginState {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ready(one), Self::Ready(other)) => one.digest() == other.digest(),
            (Self::Pending, Self::Pending) => true,
            (Self::Failed(one), Self::Failed(other)) => one == other,
            _ => false,
        }
    }
}
