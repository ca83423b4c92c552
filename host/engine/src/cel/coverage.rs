//! Records which branches of policies' expressions have run, for `pilotage test`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::parse::excerpt;

/// Whether a branch has run.
pub(super) type Mark = Arc<AtomicBool>;

/// The branches of every expression that a compiler has seen. An expression that is compiled twice counts once.
#[derive(Debug, Default)]
pub struct Coverage(Mutex<BTreeMap<Branch, Mark>>);

/// An arm of `? :`, or the right side of `&&` or `||`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    /// The policy.
    pub policy: String,
    /// The policy's field.
    pub field: String,
    source: String,
    /// The offset of the operator.
    offset: usize,
    /// Which branch of its operator this is, in words.
    pub name: &'static str,
}

impl Branch {
    /// The operator's line with a caret under it, to follow a message.
    pub fn excerpt(&self) -> String {
        excerpt(&self.source, self.offset)
    }
}

impl Coverage {
    /// Every branch, and whether it has run.
    pub fn branches(&self) -> Vec<(Branch, bool)> {
        self.0.lock().iter().map(|(branch, mark)| (branch.clone(), mark.load(Ordering::Relaxed))).collect()
    }
}

/// Hands out the marks for the branches of one expression.
pub(super) struct Recorder<'a> {
    pub(super) coverage: &'a Coverage,
    pub(super) policy: &'a str,
    pub(super) field: String,
}

impl Recorder<'_> {
    pub(super) fn mark(&self, source: &str, offset: usize, name: &'static str) -> Mark {
        let (policy, field) = (self.policy.to_owned(), self.field.clone());
        let branch = Branch { policy, field, source: source.to_owned(), offset, name };
        self.coverage.0.lock().entry(branch).or_default().clone()
    }
}
