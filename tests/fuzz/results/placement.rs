//! Fuzzes the result of the placement hook.

use std::collections::BTreeSet;

use fastrand::Rng;
use pilotage_planner::Plan;
use pilotage_planner::evaluator::Choice;
use serde_json::json;

use super::{FakePlugin, assert_held, odd_value, plugin_policy};
use crate::fixture::{PlanFixture, cluster, gateway, http};
use crate::rounds::{fuzz, pick};

/// The candidates among the clusters 0 to 5.
const CANDIDATES: [u32; 4] = [0, 2, 3, 5];
const COUNT: usize = 2;

fn random_answer(random: &mut Rng) -> (Vec<Choice>, Vec<(u32, String)>) {
    let index = |random: &mut Rng| {
        if random.u8(..8) == 0 { pick(random, &[1, 4, 6, u32::MAX]) } else { pick(random, &CANDIDATES) }
    };
    let choice = |random: &mut Rng| {
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, 5e-324, -0.0];
        let score = if random.u8(..4) == 0 { pick(random, &odd) } else { f64::from(random.i8(-2..3)) };
        Choice { cluster: index(random), score, weight: random.bool().then(|| random.u8(..)) }
    };
    let choices = (0..random.usize(..5)).map(|_| choice(random)).collect();
    let reason = |random: &mut Rng| odd_value(random).as_str().unwrap_or("no").to_owned();
    (choices, (0..random.usize(..4)).map(|_| (index(random), reason(random))).collect())
}

fn chosen(plan: &Plan) -> Vec<(u32, f64, u8)> {
    plan.targets.chosen.iter().map(|it| (it.cluster.name.parse().expect("a number"), it.score, it.weight)).collect()
}

#[test]
fn only_distinct_candidates_with_finite_scores_are_placed() {
    let clusters =
        (0..6).map(|index| cluster(&index.to_string(), json!({"open": CANDIDATES.contains(&index).to_string()})));
    let rule =
        plugin_policy("PlacementPolicy", json!({"clusterSelector": {"matchLabels": {"open": "true"}}, "count": COUNT}));
    let mut fixture = PlanFixture::new(clusters.chain([gateway(http()), rule]));
    FakePlugin { choices: vec![Choice { cluster: 2, score: 7.0, weight: Some(9) }], ..FakePlugin::default() }
        .install(&mut fixture);
    let before = chosen(&fixture.settle());

    let tally = fuzz(300, random_answer, |(choices, rejections), tally| {
        FakePlugin { choices: choices.clone(), rejections: rejections.clone(), ..FakePlugin::default() }
            .install(&mut fixture);
        let plan = fixture.plan();
        let is_tame = |message: &str| message.len() < 1_000 && !message.contains(char::is_control);
        assert!(plan.placement.rejected.iter().all(|it| is_tame(&it.message)), "{:?}", plan.placement.rejected);

        let sound = choices.iter().filter(|it| CANDIDATES.contains(&it.cluster) && it.score.is_finite());
        if choices.is_empty() || sound.map(|it| it.cluster).collect::<BTreeSet<_>>().len() < choices.len() {
            assert_held(&plan.diagnostics.holds);
            assert_eq!(
                (chosen(&plan), plan.placement.moves.added, plan.placement.moves.removed),
                (before.clone(), Vec::new(), Vec::new())
            );
            return tally.note("held");
        }
        let placed = chosen(&plan);
        let (kept, left): (Vec<&Choice>, Vec<_>) =
            choices.iter().partition(|it| placed.contains(&(it.cluster, it.score, it.weight.unwrap_or(100))));
        assert_eq!(
            (&plan.diagnostics.holds, placed.len(), kept.len()),
            (&Vec::new(), COUNT.min(choices.len()), placed.len())
        );
        assert!(kept.iter().all(|kept| left.iter().all(|left| kept.score >= left.score)), "{placed:?}");
        tally.note("placed");
    });
    tally.expect(&["held", "placed"]);
}
