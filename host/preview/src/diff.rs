//! Compares two simulations, to show what each gateway gains and loses by a change.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::Key;
use pilotage_planner::difference::{Difference, Outline};
use serde_json::{Value, json};
use similar::TextDiff;

use crate::finding::Finding;
use crate::preview::Preview;
use crate::simulation::Simulation;

/// The differences between two simulations, each taken after every move has finished.
pub struct Comparison {
    /// The gateways that change.
    pub gateways: Vec<(Key, Difference)>,
    /// The problems after the change, followed by a warning for each error that the change fixes.
    pub findings: Vec<Finding>,
    /// The plans after the change.
    pub previews: Vec<Preview>,
    /// How many gateways were compared, including those that do not change.
    pub compared: usize,
}

impl Comparison {
    /// Compares every gateway of either simulation.
    pub fn between(before: &Simulation, after: &Simulation) -> anyhow::Result<Self> {
        let keys: BTreeSet<&Key> = before.gateways().chain(after.gateways()).collect();
        Self::of_gateways(before, after, keys, &|| false)
    }

    /// Compares only these gateways, and stops early once `is_cancelled` says so.
    pub fn of_gateways<'a>(
        before: &Simulation,
        after: &Simulation,
        keys: impl IntoIterator<Item = &'a Key>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Self> {
        let (mut gateways, mut old_previews, mut previews, mut compared) = (Vec::new(), Vec::new(), Vec::new(), 0);
        // A gateway can read where older ones go, so those are compared first.
        let ages: HashMap<Key, usize> = after.by_age().into_iter().zip(0..).collect();
        let mut keys = Vec::from_iter(keys);
        keys.sort_by_key(|key| ages.get(key));
        for key in keys.into_iter().take_while(|_| !is_cancelled()) {
            let old = before.preview_settled(key, None)?;
            let new = after.preview_settled(key, old.as_ref())?;
            let difference = Difference::between(&outline(old.as_ref()), &outline(new.as_ref()));
            if !difference.is_empty() {
                let stages = new.as_ref().map(|new| new.stages.clone()).unwrap_or_default();
                gateways.push((key.clone(), Difference { stages, ..difference }));
            }
            if old.is_some() || new.is_some() {
                compared += 1;
            }
            old_previews.extend(old);
            previews.extend(new);
        }
        gateways.sort_by(|(one, _), (other, _)| one.cmp(other));
        previews.sort_by(|one, other| one.plan.gateway.key().cmp(other.plan.gateway.key()));
        let mut findings = after.findings(&previews, |_| true);
        findings.extend(fixed_errors(before.findings(&old_previews, |_| true), &findings));
        Ok(Self { gateways, findings, previews, compared })
    }

    /// Returns what `pilotage diff -o json` prints. Users' programs depend on every field.
    pub fn json(&self) -> Value {
        let gateway = |(key, difference): &(Key, Difference)| {
            let mut gateway = json!(difference);
            (gateway["namespace"], gateway["name"]) = (json!(key.namespace), json!(key.name));
            gateway["summary"] = json!(difference.summary());
            gateway
        };
        json!({"gateways": self.gateways.iter().map(gateway).collect::<Value>(), "problems": self.findings})
    }
}

/// Returns what is compared of a gateway. A gateway that does not exist has an empty outline.
fn outline(preview: Option<&Preview>) -> Outline {
    preview.map(|preview| Outline::of(&preview.plan, Some(&preview.routing))).unwrap_or_default()
}

/// Returns a warning for each error in `before` that is not in `after`.
fn fixed_errors(before: Vec<Finding>, after: &[Finding]) -> Vec<Finding> {
    let remaining: BTreeSet<_> = after.iter().map(|finding| (&finding.object, &finding.message)).collect();
    let mut fixed = Vec::new();
    for finding in before {
        if finding.is_error() && !remaining.contains(&(&finding.object, &finding.message)) {
            let message = format!("before the change: {}", finding.message);
            fixed.push(Finding { severity: "warning", message, ..finding });
        }
    }
    fixed
}

/// Returns the lines that differ, marked with `-` and `+`, with `context` unchanged lines around them.
pub fn line_diff(before: &str, after: &str, context: usize) -> String {
    let diff = TextDiff::from_lines(before, after);
    let hunks = diff.grouped_ops(context).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|operation| diff.iter_changes(operation));
        changes.map(|change| format!("{} {}", change.tag(), change.value())).collect::<String>()
    });
    hunks.collect::<Vec<_>>().join("  ...\n")
}
