//! The rule of a PlacementPolicy.

use std::ops::RangeInclusive;
use std::time::Duration;

use pilotage_crds::{Key, ObjectId, PlacementPolicySpec, Toleration};
use pilotage_model::Selector;
use pilotage_model::label::check_key;
use serde_json::Value;

use super::{Cel, Form, HookRule, Rule, cluster_selector};
use crate::crd::duration_within;
use crate::evaluator::{Hook, ResultKind};
use crate::problem::{Problem, ProblemExt};
use crate::taint::check_toleration;

const DEFAULT_REPLACE_AFTER: Duration = Duration::from_secs(300);
const REPLACE_AFTERS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(720 * 3600);

pub(crate) struct PlacementRule {
    pub(crate) selector: Selector,
    pub(crate) tolerations: Vec<Toleration>,
    pub(crate) form: Form<(), PlacementExpressions>,
    pub(crate) count: Option<usize>,
    pub(crate) spread_by: Option<String>,
    pub(crate) max_per_value: Option<usize>,
    pub(crate) min_clusters: usize,
    /// How long a cluster may fail before it is replaced. This is `None` for `Never`, and without a `count`.
    pub(crate) replace_after: Option<Duration>,
}

pub(crate) struct PlacementExpressions {
    pub(crate) filter: Option<Cel>,
    pub(crate) score: Option<Cel>,
    pub(crate) weight: Option<Cel>,
}

impl Default for PlacementRule {
    /// The rule for a gateway that has only an annotation.
    fn default() -> Self {
        Self {
            selector: Selector::default(),
            tolerations: Vec::new(),
            form: Form::BuiltIn(()),
            count: None,
            spread_by: None,
            max_per_value: None,
            min_clusters: 1,
            replace_after: None,
        }
    }
}

/// Refuses the fields of a shared policy that only a tenant's policy may have.
pub(super) fn check_guardrail(id: &ObjectId, spec: &Value) -> impl Iterator<Item = Problem> {
    let is_set = move |field: &&str| {
        let value = field.split('.').fold(spec, |parent, key| &parent[key]);
        !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
    };
    let fields =
        ["count", "spreadBy", "maxPerValue", "tolerations", "replaceAfter", "cel.score", "cel.weight"].into_iter();
    let message = "a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this";
    fields.filter(is_set).map(move |field| id.error(format!("spec.{field}"), message))
}

impl PlacementRule {
    pub(super) fn read(id: &ObjectId, spec: PlacementPolicySpec, plugin: Option<Key>) -> Result<Self, Problem> {
        for (index, toleration) in spec.tolerations.iter().enumerate() {
            check_toleration(toleration).map_err(|message| id.error(format!("spec.tolerations[{index}]"), message))?;
        }
        match &spec.spread_by {
            Some(key) => check_key(key).map_err(|message| id.error("spec.spreadBy", message))?,
            None if spec.max_per_value.is_some() => return Err(id.error("spec.maxPerValue", "needs spreadBy")),
            None => {}
        }
        if let Some(count) = spec.count.filter(|count| (1..spec.min_clusters).contains(count)) {
            let message = format!("is {}, but count allows only {count}; lower it, or raise count", spec.min_clusters);
            return Err(id.error("spec.minClusters", message));
        }
        let replace_after = match spec.replace_after.as_deref() {
            None => Some(DEFAULT_REPLACE_AFTER),
            Some("Never") => None,
            Some(text) => Some(
                duration_within(text, REPLACE_AFTERS)
                    .ok_or_else(|| id.error("spec.replaceAfter", "must be Never, or from 1s to 720h, as in 5m"))?,
            ),
        };
        let cel = |field, result, source: Option<String>| source.map(|source| Cel::new(field, result, source));
        let expressions = spec.cel.map(|sources| PlacementExpressions {
            filter: cel("spec.cel.filter", ResultKind::Bool, sources.filter),
            score: cel("spec.cel.score", ResultKind::Number, sources.score),
            weight: cel("spec.cel.weight", ResultKind::Number, sources.weight),
        });
        let form = Form::of(id, (), expressions.map(Some), plugin)?;
        Ok(Self {
            selector: cluster_selector(id, spec.cluster_selector.as_ref())?,
            tolerations: spec.tolerations,
            form,
            count: spec.count.map(|count| count as usize),
            spread_by: spec.spread_by,
            max_per_value: spec.max_per_value.map(|most| most as usize),
            min_clusters: spec.min_clusters as usize,
            replace_after: spec.count.and(replace_after),
        })
    }
}

impl HookRule for PlacementRule {
    const HOOK: Hook = Hook::Placement;
    type BuiltIn = ();
    type Cel = PlacementExpressions;

    fn of(rule: &Rule) -> Option<&Self> {
        if let Rule::Placement(rule) = rule { Some(rule) } else { None }
    }

    fn form(&self) -> &Form<(), PlacementExpressions> {
        &self.form
    }
}
