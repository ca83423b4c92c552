//! Ranks the scored clusters, and picks by count and spread.

use std::cmp::Ordering;

use pilotage_crds::Key;
use pilotage_model::hash::scramble;

use super::replaced::Tiers;
use super::shortlist::{RejectionCause, Shortlist};
use crate::evaluator::Choice;
use crate::fleet::{Field, FleetView, stable_hash};
use crate::policy::PlacementRule;

/// Returns the picked clusters, sorted by name.
pub(super) fn pick(
    mut choices: Vec<Choice>,
    rule: &PlacementRule,
    gateway: &Key,
    tiers: &Tiers,
    shortlist: &mut Shortlist<'_>,
) -> Vec<Choice> {
    let view = shortlist.view;
    let seed = stable_hash(&gateway.to_string());
    let tier = |choice: &Choice| tiers.of_cluster(choice.cluster);
    let by_rank = |a: &Choice, b: &Choice| tier(a).cmp(&tier(b)).then_with(|| rank(a, b, view, seed));
    let count = rule.count.unwrap_or(usize::MAX);

    if let Some(key) = &rule.spread_by {
        // A cluster's round is its rank among the clusters with the same label value. Picking round by round keeps the
        // values balanced.
        choices.sort_unstable_by(by_rank);
        let column = view.column(Field::Label(key));
        let mut seen = vec![0; column.values.len() + 1];
        let mut rounds = Vec::with_capacity(choices.len());
        for choice in choices {
            let round = &mut seen[column.codes[choice.cluster as usize] as usize];
            if rule.max_per_value.is_some_and(|most| *round >= most) {
                shortlist.set(choice.cluster, Some(RejectionCause::Spread));
            } else {
                rounds.push((*round, choice));
            }
            *round += 1;
        }
        rounds.sort_by_key(|(round, choice)| (tier(choice), *round));
        choices = rounds.into_iter().map(|(_, choice)| choice).collect();
    } else if count < choices.len() {
        choices.select_nth_unstable_by(count, by_rank);
    }

    for surplus in choices.drain(count.min(choices.len())..) {
        shortlist.set(
            surplus.cluster,
            Some(if tier(&surplus) > 0 { RejectionCause::Replaced } else { RejectionCause::Count }),
        );
        if shortlist.keeps_scores || view.is_placed(surplus.cluster) {
            shortlist.scores.insert(surplus.cluster, surplus.score);
        }
    }
    if shortlist.keeps_scores {
        shortlist.picked.clone_from(&choices);
        shortlist.picked.sort_unstable_by(by_rank);
    }
    choices.sort_unstable_by_key(|choice| choice.cluster);
    // The list has had room for every candidate, and the hub keeps it with the plan.
    choices.shrink_to_fit();
    choices
}

fn rank(a: &Choice, b: &Choice, view: &FleetView, seed: u64) -> Ordering {
    let tie_break = |choice: &Choice| (scramble(seed ^ view.fleet().name_hash(choice.cluster)), choice.cluster);
    // Scores are finite, and -0.0 must tie with 0.0.
    (b.score.partial_cmp(&a.score).unwrap_or(Ordering::Equal))
        .then_with(|| view.is_placed(b.cluster).cmp(&view.is_placed(a.cluster)))
        .then_with(|| tie_break(a).cmp(&tie_break(b)))
}
