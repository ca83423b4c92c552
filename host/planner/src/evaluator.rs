//! What the planner needs from whatever runs tenants' code.
//!
//! An implementation must be deterministic: the same input gives the same result, the same cost
//! and the same error text. The one exception is [`FailureKind::Deadline`].

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::fleet::{Field, FleetView};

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
    /// The variables that this hook's expressions may read.
    pub fn variables(self) -> &'static [&'static str] {
        match self {
            Self::Placement => &["cluster", "gateway", "params"],
            Self::Transform => &["object", "cluster", "gateway", "params"],
            Self::Certificate => &["host", "listener", "zone", "certificates", "gateway", "params"],
            Self::Health => &["endpoint", "endpoints", "host", "gateway", "params"],
        }
    }
}

impl fmt::Display for Hook {
    /// The name of the hook's WIT interface.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Placement => "placement",
            Self::Transform => "transform",
            Self::Certificate => "certificate",
            Self::Health => "health",
        })
    }
}

/// The values of an expression's variables, by name.
pub type Variables<'a> = [(&'a str, &'a Value)];

/// The CEL cost of one decision so far. The evaluator adds to it and knows the limit.
#[derive(Debug, Default)]
pub struct Meter {
    /// Cost units spent.
    pub spent: u64,
}

/// Why an expression does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CompileError {
    /// One line with the mistake and its fix, then, where it has a place, the source and a caret.
    pub message: String,
}

/// Why tenant code gave no usable result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// What kind of failure it was.
    pub kind: FailureKind,
    /// Stable, bounded text that quotes no whole object.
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
#[non_exhaustive]
pub enum FailureKind {
    /// The expression erred, or the plugin returned an error or trapped.
    Error,
    /// A deterministic limit ran out: cost, fuel, memory, stack or result size.
    Budget,
    /// The wall clock or the machine ran out. The same input may succeed later.
    Deadline,
    /// The code finished, but its result cannot be used.
    InvalidResult,
}

/// Compiles CEL.
pub trait Evaluator: Send + Sync {
    /// Compiles `source`, in which only `variables` may be read.
    fn compile(&self, source: &str, variables: &[&str]) -> Result<Arc<dyn Expression>, CompileError>;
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

    /// All that it can read of `cluster`; `None` if its text does not tell.
    fn cluster_fields(&self) -> Option<Vec<Field<'_>>> {
        None
    }
}

/// An expression's answers for many clusters. Clusters that look alike to it can share one.
#[derive(Debug, Default)]
pub struct Answers {
    /// Each answer: a value, or the text of an error.
    pub outcomes: Vec<Result<Value, String>>,
    /// For each cluster asked about, in order, its index in `outcomes`.
    pub of_cluster: Vec<u32>,
}

/// A loaded plugin. Every call runs in a new instance.
pub trait Plugin: Send + Sync {
    /// `sha256:` and the digest of the `.wasm` file.
    fn digest(&self) -> &str;

    /// Whether the plugin exports this hook.
    fn exports(&self, hook: Hook) -> bool;

    /// Asks the plugin whether it accepts these `params`. One with no check accepts all.
    fn check_params(&self, params: &str) -> Called<()>;

    /// Calls the placement hook. The choices come back unchecked.
    fn place(&self, input: &str, fleet: &FleetView, candidates: &[u32]) -> Called<Placed>;

    /// Calls one of the hooks that take and return JSON: all but placement.
    fn call(&self, hook: Hook, input: &str) -> Called<String>;
}

/// The end of one plugin call.
#[derive(Debug)]
pub struct Called<T> {
    /// What the plugin returned.
    pub result: Result<T, Failure>,
    /// What it logged, up to the limit.
    pub logs: Vec<String>,
    /// The fuel it burnt.
    pub fuel: u64,
}

/// What a placement plugin returned.
#[derive(Debug, Default)]
pub struct Placed {
    /// The clusters that it keeps.
    pub choices: Vec<Choice>,
    /// Its reasons for leaving clusters out, at most one for each cluster of the fleet.
    pub rejections: Vec<(u32, String)>,
}

/// A cluster that a rule keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Index into the fleet.
    pub cluster: u32,
    /// Higher wins.
    pub score: f64,
    /// DNS share; absent is the default.
    pub weight: Option<u8>,
}

/// A plugin as the loader presents it.
#[derive(Clone)]
pub enum PluginState {
    /// Compiled and callable.
    Ready(Arc<dyn Plugin>),
    /// Still loading. Results that need it wait.
    Pending,
    /// It cannot be loaded, and why.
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
