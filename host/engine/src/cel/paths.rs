//! Paths into the variables, which describe what an expression reads as far as its source shows.

use std::sync::Arc;

use pilotage_model::text::did_you_mean;
use pilotage_planner::fleet::{Field, Fleet};
use serde_json::Value;

use super::meter;

/// No suggestion is made among more keys than this, or for a key of more than `MAX_KEY_BYTES`.
const MAX_CANDIDATES: usize = 500;
const MAX_KEY_BYTES: usize = 80;
/// The longest path that is tracked. Bindings can chain thousands of steps, and each prefix of a path is stored.
const MAX_STEPS: usize = 12;

/// A variable, and the steps that lead from it to one of its parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path {
    pub(super) variable: String,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Key(Arc<str>),
    /// An unknown element, reached by a loop or a computed index.
    Any,
}

impl Path {
    /// Returns the path with one more step. If the path is already too long, it is returned unchanged as the error.
    pub(super) fn then(mut self, step: Step) -> Result<Self, Self> {
        if self.steps.len() == MAX_STEPS {
            return Err(self);
        }
        self.steps.push(step);
        Ok(self)
    }

    /// The fleet's field that determines this part of `cluster`, if a single field does.
    pub(super) fn field(&self) -> Option<Field<'_>> {
        let [Step::Key(field), rest @ ..] = self.steps.as_slice() else { return None };
        match (&**field, rest) {
            ("labels", [Step::Key(key), ..]) => Some(Field::Label(key)),
            ("annotations", [Step::Key(key), ..]) => Some(Field::Annotation(key)),
            ("properties", [Step::Key(key), ..]) => Some(Field::Property(key)),
            ("state", _) => Some(Field::State),
            ("since", _) => Some(Field::Since),
            ("gateways", _) => Some(Field::Gateways),
            ("name", _) => Some(Field::Name),
            ("shared", _) => Some(Field::Shared),
            ("placed", _) => Some(Field::Placed),
            ("ready", _) => Some(Field::Ready),
            _ => None,
        }
    }

    /// A "did you mean" for `key`, which the map at this path lacks. `root` is the variable's value.
    pub(super) fn suggest(&self, key: &str, root: &Value) -> String {
        let map = self.steps.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(&**key),
            Step::Any => value.get(0),
        });
        map.and_then(Value::as_object).map(|map| suggest_among(key, map.keys())).unwrap_or_default()
    }

    /// Like [`suggest`](Self::suggest), for a path in `cluster`. It uses the label keys of the whole fleet, so that all
    /// the clusters of a group get the same error, and a label that other clusters have is not taken for a typo.
    pub(super) fn suggest_label(&self, key: &str, fleet: &Fleet) -> String {
        match self.steps.as_slice() {
            [Step::Key(field)] if **field == *"labels" => suggest_among(key, fleet.label_keys().iter()),
            _ => String::new(),
        }
    }
}

fn suggest_among<'a>(key: &str, known: impl ExactSizeIterator<Item = &'a String> + Clone) -> String {
    if known.len() > MAX_CANDIDATES || key.len() > MAX_KEY_BYTES {
        return String::new();
    }
    meter::spend_each(known.len(), 200 + 4 * (key.len() as u64).pow(2));
    if known.clone().any(|other| other == key) {
        return String::new();
    }
    did_you_mean(key, known.map(String::as_str))
}
