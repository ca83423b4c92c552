//! The placement hook's CEL and plugin forms. Both narrow the shortlist and score what is left.

use serde_json::{Value, json};

use super::shortlist::{Cause, Shortlist};
use crate::evaluator::{Choice, Failure, FailureKind, Meter, Plugin};
use crate::hold::{Hold, Stop};
use crate::plan::{Context, Detail};
use crate::policy::{Cel, PlacementExpressions, Policy};
use crate::problem::{Blame, Problem};
use crate::text::{counted, printable, some_of, truncate, type_name};

/// The longest reason that is kept of a plugin's.
const MAX_REASON_BYTES: usize = 256;

pub(super) struct Hook<'a, 'b> {
    pub(super) context: &'a Context<'a>,
    pub(super) policy: &'a Policy,
    pub(super) shortlist: &'a mut Shortlist<'b>,
    pub(super) warnings: &'a mut Vec<Problem>,
}

pub(super) fn unscored(shortlist: &Shortlist<'_>) -> Vec<Choice> {
    shortlist.remaining().into_iter().map(|cluster| Choice { cluster, score: 0.0, weight: None }).collect()
}

impl Hook<'_, '_> {
    pub(super) fn by_cel(&mut self, cel: &PlacementExpressions) -> Result<Vec<Choice>, Stop> {
        let mut choices = unscored(self.shortlist);
        let mut meter = Meter::default();
        self.narrow(&cel.filter, &mut choices, &mut meter, read_filter, |_, keep| keep)?;
        self.narrow(&cel.score, &mut choices, &mut meter, read_score, |choice, score| {
            choice.score = score;
            true
        })?;
        self.narrow(&cel.weight, &mut choices, &mut meter, read_weight, |choice, weight| {
            choice.weight = Some(weight);
            true
        })?;
        Ok(choices)
    }

    /// Evaluates `cel` on every choice, and keeps those for which `apply` takes the answer.
    fn narrow<T: Copy>(
        &mut self,
        cel: &Option<Cel>,
        choices: &mut Vec<Choice>,
        meter: &mut Meter,
        read: fn(&Value) -> Result<T, String>,
        apply: impl Fn(&mut Choice, T) -> bool,
    ) -> Result<(), Stop> {
        let Some(cel) = cel.as_ref().filter(|_| !choices.is_empty()) else { return Ok(()) };
        let (id, view) = (&self.policy.id, self.shortlist.view);
        let expression =
            cel.compiled(id, self.context.evaluator).map_err(|problem| Stop::held(Hold::INVALID_POLICY, problem))?;
        let params = self.context.params(self.policy)?;
        let variables = [("gateway", &self.context.inputs.gateway.variable), ("params", &*params)];
        let clusters: Vec<u32> = choices.iter().map(|choice| choice.cluster).collect();
        match expression.cluster_fields() {
            Some(fields) => fields.into_iter().for_each(|field| view.reads().field(field)),
            None => view.reads().everything(),
        }
        let answers = expression.eval_each(&variables, view, &clusters, meter);
        // An error suggests a label among those that the fleet has.
        if !answers.as_ref().is_ok_and(|answers| answers.outcomes.iter().all(Result::is_ok)) {
            view.reads().label_keys();
        }
        let answers = answers.map_err(|failure| Stop::failed(id, cel.field, failure))?;
        let outcomes: Vec<Result<T, String>> = answers.outcomes.into_iter().map(|outcome| read(&outcome?)).collect();

        let mut erred: Vec<(u32, &String)> = Vec::new();
        let mut outcome_of = answers.of_cluster.iter();
        choices.retain_mut(|choice| {
            let cause = match outcome_of.next().map(|index| &outcomes[*index as usize]) {
                Some(Ok(answer)) if apply(choice, *answer) => return true,
                Some(Err(error)) => {
                    erred.push((choice.cluster, error));
                    Cause::Error
                }
                _ => Cause::Filter,
            };
            self.shortlist.set(choice.cluster, Some(cause));
            false
        });
        self.shortlist.notes.extend(erred.iter().map(|(cluster, error)| (*cluster, format!("{}: {error}", cel.field))));

        let name = |cluster: u32| view.fleet().cluster(cluster).name.as_str();
        let fail = |message: String| Err(Stop::held(Hold::POLICY_FAILED, id.error(cel.field, message)));
        let Some((first, error)) = erred.first() else { return Ok(()) };
        let names = some_of(erred.iter().map(|(cluster, _)| name(*cluster)));
        if self.policy.shared {
            let message = format!("{error}; {} neither admitted nor evicted: {names}", counted(erred.len(), "cluster"));
            self.warnings.push(id.warning(cel.field, message));
            return Ok(());
        }
        if let Some((placed, error)) = erred.iter().find(|(cluster, _)| view.is_placed(*cluster)) {
            return fail(format!("{error} (on {}, where the gateway is placed)", name(*placed)));
        }
        if erred.len() == clusters.len() {
            return fail(format!("{error} (on {}; it fails on every candidate)", name(*first)));
        }
        self.warnings
            .push(id.warning(cel.field, format!("{error}; {} left out: {names}", counted(erred.len(), "cluster"))));
        Ok(())
    }

    pub(super) fn by_plugin(&mut self, plugin: &dyn Plugin) -> Result<Vec<Choice>, Stop> {
        let candidates = self.shortlist.remaining();
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let fail = |failure| Stop::failed(&self.policy.id, "spec.plugin", failure);
        let (gateway, params) = (&self.context.inputs.gateway.variable, self.policy.body()?.params.json());
        let explain = json!(self.context.detail == Detail::Explain);
        // The Gateway comes last, so that a guest that does not need it can stop reading.
        let input = format!(r#"{{"params":{params},"explain":{explain},"gateway":{gateway}}}"#);
        let called = plugin.place(&input, self.shortlist.view, &candidates);
        self.context.log(&self.policy.id, called.logs);
        // A call that is known to run out need not be made again, and then reads nothing.
        if called.result.as_ref().is_err_and(|failure| failure.kind == FailureKind::Budget) {
            self.shortlist.view.reads().everything();
        }
        let placed = called.result.map_err(fail)?;

        let mut chosen = vec![false; candidates.len()];
        for choice in &placed.choices {
            let mistake = match candidates.binary_search(&choice.cluster) {
                Err(_) => "which is no candidate",
                Ok(position) if std::mem::replace(&mut chosen[position], true) => "twice",
                Ok(_) if !choice.score.is_finite() => "with a score that is not a finite number",
                Ok(_) => continue,
            };
            let message = format!("the plugin chose the cluster with index {}, {mistake}", choice.cluster);
            return Err(fail(Failure::new(FailureKind::InvalidResult, message)));
        }
        for (cluster, _) in candidates.iter().zip(chosen).filter(|(_, chosen)| !chosen) {
            self.shortlist.set(*cluster, Some(Cause::Plugin));
        }
        let reasons = placed.rejections.into_iter();
        self.shortlist
            .notes
            .extend(reasons.map(|(cluster, why)| (cluster, truncate(&printable(&why), MAX_REASON_BYTES))));
        Ok(placed.choices)
    }
}

fn read_filter(value: &Value) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| format!("the result must be a boolean, not {}", type_name(value)))
}

fn read_score(value: &Value) -> Result<f64, String> {
    value.as_f64().ok_or_else(|| match value.as_str() {
        Some(special @ ("NaN" | "Infinity" | "-Infinity")) => {
            format!("the result must be a finite number, not {special}")
        }
        Some(_) => "the result must be a number, not a string; convert it with double()".to_owned(),
        None => format!("the result must be a number, not {}", type_name(value)),
    })
}

pub(crate) fn read_weight(value: &Value) -> Result<u8, String> {
    match value.as_f64() {
        Some(weight) if weight.fract() == 0.0 && (0.0..=255.0).contains(&weight) => Ok(weight as u8),
        Some(_) => Err(format!("the result must be a whole number from 0 to 255, not {value}")),
        None => Err(format!("the result must be a whole number from 0 to 255, not {}", type_name(value))),
    }
}
