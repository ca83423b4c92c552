//! Calls the placement hook. In every form it narrows the shortlist, and scores the clusters that are left.

use std::mem::replace;

use pilotage_model::text::{counted, printable, some_of, truncate, type_name};
use serde_json::{Value, json};

use super::shortlist::{RejectionCause, Shortlist};
use crate::evaluator::{Choice, FalseTerm, Meter, Plugin};
use crate::fleet::{FleetView, Reads};
use crate::hold::{Blocker, Hold};
use crate::hooks::{PLUGIN_FIELD, PolicyHook, Program, read_bool, read_weight};
use crate::policy::{Cel, PlacementExpressions, PlacementRule};
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Detail;

/// A plugin's reason for rejecting a cluster is cut to this size.
const MAX_REASON_BYTES: usize = 256;

/// The candidates that the hook has kept.
pub(super) struct Scores {
    pub(super) choices: Vec<Choice>,
    /// The digest of the plugin, if the hook is one.
    pub(super) plugin_digest: Option<String>,
    /// What the hook has read of the fleet.
    pub(super) reads: Reads,
}

/// Runs the hook on the remaining clusters of `shortlist`, and records there why it drops any.
pub(super) fn score_candidates(
    hook: &PolicyHook<'_, PlacementRule>,
    detail: Detail,
    shortlist: &mut Shortlist<'_>,
    warnings: &mut Vec<Problem>,
) -> Result<Scores, Blocker> {
    let view = shortlist.view.fork();
    let mut scorer = Scorer { hook, view: &view, shortlist, warnings };
    let scores = hook.run(|program| {
        if hook.keeps_inputs() && !matches!(program, Program::BuiltIn(())) {
            let (unrecorded, candidates) = (view.fork(), scorer.shortlist.remaining().into_iter());
            hook.keep_input(&[("clusters", &candidates.map(|cluster| unrecorded.variable(cluster)).collect())]);
        }
        let (choices, plugin_digest) = match program {
            Program::BuiltIn(()) => (scorer.shortlist.unscored(), None),
            Program::Cel(expressions) => (scorer.by_cel(expressions, detail)?, None),
            Program::Plugin(plugin) => (scorer.by_plugin(&**plugin, detail)?, Some(plugin.digest().to_owned())),
        };
        Ok(Scores { choices, plugin_digest, reads: view.reads().clone() })
    });
    // The engine may answer from its memory of an exhausted call, which reads no field. The plan then has to depend
    // on all of them.
    if matches!(&scores, Err(Blocker::Held(hold)) if hold.reason == Hold::BUDGET_EXCEEDED) {
        view.record_all();
    }
    shortlist.view.reads().merge(&view.reads());
    scores
}

struct Scorer<'a, 'h, 's> {
    hook: &'a PolicyHook<'h, PlacementRule>,
    /// The view that records what this hook alone reads.
    view: &'a FleetView,
    shortlist: &'a mut Shortlist<'s>,
    warnings: &'a mut Vec<Problem>,
}

impl Scorer<'_, '_, '_> {
    fn by_cel(&mut self, cel: &PlacementExpressions, detail: Detail) -> Result<Vec<Choice>, Blocker> {
        let (mut clusters, mut meter) = (self.shortlist.remaining(), Meter::default());
        self.narrow(&cel.filter, &mut clusters, &mut meter, read_bool, |_, keep| keep)?;
        if let (Detail::Explain, Some(filter)) = (detail, &cel.filter) {
            self.explain_filter(filter);
        }
        let mut choices: Vec<Choice> = clusters.iter().copied().map(Choice::unscored).collect();
        self.narrow(&cel.score, &mut clusters, &mut meter, read_score, |position, score| {
            choices[position].score = score;
            true
        })?;
        choices.retain(|choice| self.shortlist.cause(choice.cluster).is_none());
        self.narrow(&cel.weight, &mut clusters, &mut meter, read_weight, |position, weight| {
            choices[position].weight = Some(weight);
            true
        })?;
        choices.retain(|choice| self.shortlist.cause(choice.cluster).is_none());
        Ok(choices)
    }

    /// Notes for each cluster that the filter has rejected which of its terms is false, and the values that it read.
    fn explain_filter(&mut self, filter: &Cel) {
        let (policy, view) = (self.hook.policy, &self.view.fork());
        let clusters = 0..view.fleet().clusters().len() as u32;
        let rejected: Vec<u32> =
            clusters.filter(|cluster| self.shortlist.cause(*cluster) == Some(RejectionCause::Filter)).collect();
        // Without candidates the filter has not run, and binding it would spend the budget for `params`.
        if rejected.is_empty() {
            return;
        }
        let Ok((expression, variables)) = self.hook.bind(filter, &[]) else { return };
        // A guardrail's message already names its policy.
        let subject =
            if policy.shared { "it".to_owned() } else { format!("the PlacementPolicy {}", policy.id.key.name) };
        let unexplained = format!("{subject} costs too much to explain (--cel-decision-budget)");
        self.shortlist.notes.extend(rejected.iter().map(|cluster| (*cluster, unexplained.clone())));
        // Explaining has a meter of its own, so that it cannot use up the budget of the score and the weight.
        for FalseTerm { cluster, term, values } in
            expression.why_false(&variables, view, &rejected, &mut Meter::default())
        {
            let but = if values.is_empty() { "" } else { ", but " };
            self.shortlist.notes.insert(cluster, format!("{subject} needs `{term}`{but}{values}"));
        }
    }

    /// Evaluates `cel` for the remaining `clusters`, and keeps those for which `apply`, given their position, returns true.
    fn narrow<T: Copy>(
        &mut self,
        cel: &Option<Cel>,
        clusters: &mut Vec<u32>,
        meter: &mut Meter,
        read: fn(&Value) -> Result<T, String>,
        mut apply: impl FnMut(usize, T) -> bool,
    ) -> Result<(), Blocker> {
        let Some(cel) = cel else { return Ok(()) };
        if clusters.is_empty() {
            return Ok(());
        }
        let (id, view) = (&self.hook.policy.id, self.view);
        let (expression, variables) = self.hook.bind(cel, &[])?;
        match expression.cluster_fields() {
            Some(fields) => fields.into_iter().for_each(|field| view.record(field)),
            None => view.reads().everything(),
        }
        let answers = expression.eval_each(&variables, view, clusters, meter);
        // An error message may suggest one of the fleet's label keys, so the plan then depends on which keys exist.
        if !answers.as_ref().is_ok_and(|answers| answers.outcomes.iter().all(Result::is_ok)) {
            view.reads().label_keys();
        }
        let answers = answers.map_err(|failure| self.hook.failed(cel.field, failure))?;
        let outcomes: Vec<Result<T, String>> = answers.outcomes.into_iter().map(|outcome| read(&outcome?)).collect();

        let (mut kept, mut erred) = (Vec::new(), Vec::<(u32, &String)>::new());
        for (position, (cluster, index)) in clusters.iter().zip(&answers.of_cluster).enumerate() {
            match &outcomes[*index as usize] {
                Ok(answer) if apply(position, *answer) => kept.push(*cluster),
                Ok(_) => {}
                Err(error) => erred.push((*cluster, error)),
            }
        }
        let candidates = replace(clusters, kept).len();
        self.shortlist.reject_all_but(clusters.iter().copied(), RejectionCause::Filter);
        for (cluster, _) in &erred {
            self.shortlist.set(*cluster, Some(RejectionCause::Error));
        }
        self.shortlist.notes.extend(erred.iter().map(|(cluster, error)| (*cluster, format!("{}: {error}", cel.field))));

        let name = |cluster: u32| view.fleet().cluster(cluster).name.as_str();
        let fail = |message: String| Err(Blocker::held(Hold::POLICY_FAILED, id.error(cel.field, message)));
        let Some((first, error)) = erred.first() else { return Ok(()) };
        let names = some_of(erred.iter().map(|(cluster, _)| name(*cluster)));
        if self.hook.policy.shared {
            let message = format!("{error}; {} neither admitted nor evicted: {names}", counted(erred.len(), "cluster"));
            self.warnings.push(id.warning(cel.field, message));
            return Ok(());
        }
        if let Some((placed, error)) = erred.iter().find(|(cluster, _)| view.is_placed(*cluster)) {
            return fail(format!("{error} (on {}, where the gateway is placed)", name(*placed)));
        }
        if erred.len() == candidates {
            return fail(format!("{error} (on {}; it fails on every candidate)", name(*first)));
        }
        self.warnings
            .push(id.warning(cel.field, format!("{error}; {} left out: {names}", counted(erred.len(), "cluster"))));
        Ok(())
    }

    fn by_plugin(&mut self, plugin: &dyn Plugin, detail: Detail) -> Result<Vec<Choice>, Blocker> {
        let candidates = self.shortlist.remaining();
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let (view, explain) = (self.view, json!(detail == Detail::Explain));
        let placed = self.hook.call_with(&[("explain", &explain)], |input| plugin.place(input, view, &candidates))?;

        let mut chosen = vec![false; view.fleet().clusters().len()];
        for choice in &placed.choices {
            let is_candidate = |_: &&mut bool| self.shortlist.cause(choice.cluster).is_none();
            let mistake =
                match chosen.get_mut(choice.cluster as usize).filter(is_candidate).map(|seen| replace(seen, true)) {
                    None => "which is no candidate",
                    Some(true) => "twice",
                    Some(false) if !choice.score.is_finite() => "with a score that is not a finite number",
                    Some(false) => continue,
                };
            let message = format!("the plugin chose the cluster with index {}, {mistake}", choice.cluster);
            return Err(self.hook.invalid_result(PLUGIN_FIELD, message));
        }
        self.shortlist.reject_all_but(placed.choices.iter().map(|choice| choice.cluster), RejectionCause::Plugin);
        let reasons = placed.rejections.into_iter();
        self.shortlist
            .notes
            .extend(reasons.map(|(cluster, why)| (cluster, truncate(&printable(&why), MAX_REASON_BYTES))));
        Ok(placed.choices)
    }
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
