//! Checks that `eval_each`, which evaluates once for each group of similar clusters, gives the same answers as
//! evaluating for each cluster.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use pilotage_engine::cel::Cel;
use pilotage_planner::evaluator::{Answers, Failure, FailureKind, Meter};
use pilotage_planner::fleet::{Cluster, Fleet, FleetView};
use serde_json::{Value, json};

use crate::rounds::{fuzz, pick};
use crate::{cel, cel_with, compile};

fn fleet(size: usize, random: &mut Rng) -> FleetView {
    let cluster = |index| {
        let mut strings = |keys: &[&str]| -> BTreeMap<String, String> {
            let values = keys
                .iter()
                .map(|key| Some(((*key).to_owned(), (*["1", "2", "eu"].get(random.usize(..4))?).to_owned())));
            values.flatten().collect()
        };
        let (labels, annotations) = (strings(&["region", "tier", "a/b"]), strings(&["region", "note"]));
        let (shared, ready) = (random.bool(), random.bool());
        Arc::new(Cluster { name: format!("c{index}"), labels, annotations, shared, ready, ..Cluster::default() })
    };
    FleetView::new(Arc::new(Fleet::new((0..size).map(cluster))), (0..size as u32).step_by(3))
}

fn each(cel: &Cel, source: &str, fleet: &FleetView, clusters: &[u32]) -> Result<Answers, Failure> {
    let expression = compile(cel, source).unwrap_or_else(|error| panic!("{error}"));
    expression.eval_each(&[("params", &json!({"key": "tier"}))], fleet, clusters, &mut Meter::default())
}

fn everyone(fleet: &FleetView) -> Vec<u32> {
    (0..fleet.fleet().clusters().len() as u32).collect()
}

fn spread(answers: &Answers) -> Vec<Result<Value, String>> {
    answers.of_cluster.iter().map(|index| answers.outcomes[*index as usize].clone()).collect()
}

/// Reads of `cluster` for which the engine can group clusters by value.
const BY_COLUMN: [&str; 16] = [
    "cluster.labels.region",
    "cluster.labels.regoin",
    "cluster.labels['a/b']",
    "cluster.labels.`a/b`",
    "cluster['labels'][?'tier']",
    "cluster.?labels.?tier.orValue('0')",
    "int(cluster.labels.tier)",
    "has(cluster.labels.region)",
    "'tier' in cluster.labels",
    "cluster.annotations.region",
    "cluster.annotations.?note",
    "cluster.shared",
    "cluster.placed",
    "cluster.ready",
    "params.key",
    "[{'labels': 1}].map(cluster, [cluster.labels, .cluster.labels.tier])",
];

/// Reads of `cluster` for which the engine must evaluate each cluster separately.
const BY_CLUSTER: [&str; 10] = [
    "cluster.name",
    "cluster",
    "cluster.labels.size()",
    "cluster.labels[params.key]",
    "params.key in cluster.labels",
    "cluster.labels.filter(key, key != 'tier')",
    "cluster.annotations.exists(key, value, value == 'eu')",
    "cel.bind(labels, cluster.labels, labels.size())",
    "(cluster.ready ? cluster.labels : cluster.annotations).region",
    "cluster.?labels.orValue({}).tier",
];

/// Expressions that pass the value `A` on unchanged. Some also shadow the name `cluster`.
const WRAPPERS: [&str; 10] = [
    "dyn(A)",
    "[A][0]",
    "{'k': A}.k",
    "cel.bind(x, A, x)",
    "cel.bind(cluster, A, cluster)",
    "[A].map(cluster, cluster)[0]",
    "[0].transformList(cluster, x, A)[0]",
    "optional.of(A).optMap(x, x).value()",
    "params.?absent.orValue(A)",
    "(cluster.placed ? A : A)",
];

/// An expression that reads a field of `cluster`. It may stop at a map, and any step may be wrapped in one of
/// [`WRAPPERS`].
fn random_read(random: &mut Rng) -> String {
    let field = pick(random, &["labels", "labels", "labels", "annotations", "shared", "placed", "ready", "name"]);
    let keys = [field, pick(random, &["region", "tier", "note"])];
    let steps = if field.ends_with('s') { pick(random, &[0, 1, 2, 2, 2, 2, 2, 2]) } else { 1 };
    keys[..steps].iter().fold(pick(random, &["cluster", ".cluster"]).to_owned(), |mut read, key| {
        if random.u8(..8) == 0 {
            read = pick(random, &WRAPPERS).replace('A', &read);
        }
        let forms =
            ["A.K", "A.K", "A['K']", "A.?K", "A[?'K']", "has(A.K)", "('K' in A)", "A['K' + '']", "cel.bind(x, A, x.K)"];
        pick(random, &forms).replace('K', key).replace('A', &read)
    })
}

fn random_expression(random: &mut Rng, depth: usize) -> String {
    const SHAPES: [&str; 12] = [
        "[A, B]",
        "A == B",
        "A || B",
        "A && B",
        "A + B",
        "A in B",
        "A == 'eu' ? B : 0",
        "{'1': B, 'eu': 0}[?A]",
        "optional.of(A).orValue(B)",
        "cel.bind(x, A, {'k': [x, B]})",
        "[A].all(x, x != B)",
        "A.exists(x, y, y == B)",
    ];
    if depth > 0 {
        let (a, b) = (random_expression(random, depth - 1), random_expression(random, depth - 1));
        return pick(random, &SHAPES).replace('A', &format!("dyn({a})")).replace('B', &format!("dyn({b})"));
    }
    match random.u8(..16) {
        0 => pick(random, &BY_CLUSTER).to_owned(),
        1..6 => pick(random, &BY_COLUMN).to_owned(),
        _ => random_read(random),
    }
}

#[test]
fn grouped_per_cluster_and_single_evaluation_agree() {
    let generate = |random: &mut Rng| {
        let (size, depth) = (random.u32(1..40), random.usize(..3));
        let mut clusters: Vec<u32> = (0..size).filter(|_| random.u8(..5) > 0).collect();
        random.shuffle(&mut clusters);
        (random_expression(random, depth), size, clusters, random.u64(..))
    };
    let tally = fuzz(600, generate, |(source, size, clusters, fleet_seed), tally| {
        let (fleet, cel) = (fleet(*size as usize, &mut Rng::with_seed(*fleet_seed)), cel());
        if compile(&cel, source).is_err() {
            return tally.note("ill typed");
        }
        let grouped = each(&cel, source, &fleet, clusters).unwrap();
        let singly = each(&cel, &format!("cluster.name == '' ? 0 : ({source})"), &fleet, clusters).unwrap();
        assert_eq!(singly.outcomes.len(), clusters.len());
        assert_eq!(spread(&grouped), spread(&singly));
        tally.note(match grouped.outcomes.iter().any(Result::is_ok) {
            _ if grouped.outcomes.len() == clusters.len() => "not grouped",
            true => "grouped",
            false => "grouped, and all err",
        });

        // The suggestions differ, because an evaluation for one cluster knows only that cluster's labels.
        let plain = |text: String| text.split("; did you mean").next().unwrap().to_owned();
        let expression = compile(&cel, source).unwrap();
        for (cluster, answer) in clusters.iter().zip(spread(&grouped)) {
            let variables = [("cluster", &fleet.variable(*cluster)), ("params", &json!({"key": "tier"}))];
            let alone = expression.eval(&variables, &mut Meter::default());
            assert_eq!(alone.map_err(|failure| plain(failure.message)), answer.map_err(plain));
        }
    });
    tally.expect(&["grouped", "not grouped"]);
}

#[test]
fn constant_keys_are_evaluated_once_for_each_value() {
    let fleet = fleet(200, &mut Rng::with_seed(1));
    let evaluations = |source| each(&cel(), source, &fleet, &everyone(&fleet)).unwrap().outcomes.len();
    for source in BY_COLUMN {
        assert!(evaluations(source) <= 4, "{source}");
    }
    for source in BY_CLUSTER {
        assert_eq!(evaluations(source), 200, "{source}");
    }
    assert_eq!(evaluations("[cluster.labels.region, cluster.labels.tier, cluster.placed]"), 4 * 4 * 2);
}

#[test]
fn more_combinations_than_a_word_holds_are_told_apart() {
    let cluster = |index: usize| {
        let labels = (0..12).map(|key| (format!("k{key}"), (index % 100 + key).to_string())).collect();
        Arc::new(Cluster { name: format!("c{index:03}"), labels, ..Cluster::default() })
    };
    let fleet = FleetView::new(Arc::new(Fleet::new((0..200).map(cluster))), []);
    let terms: Vec<String> = (0..12).map(|key| format!("int(cluster.labels.k{key})")).collect();
    let answers = each(&cel(), &terms.join(" + "), &fleet, &everyone(&fleet)).unwrap();
    assert_eq!(answers.outcomes.len(), 100);
    assert_eq!(spread(&answers), (0..200).map(|index| Ok(json!(index % 100 * 12 + 66))).collect::<Vec<_>>());
}

#[test]
fn a_label_is_suggested_only_for_a_key_that_no_cluster_has() {
    let fleet = fleet(20, &mut Rng::with_seed(1));
    let error =
        |source| each(&cel(), source, &fleet, &everyone(&fleet)).unwrap().outcomes.into_iter().find_map(Result::err);
    assert_eq!(error("cluster.labels.regoin").unwrap(), r#"no such key "regoin"; did you mean "region"?"#);
    assert_eq!(error("cluster.labels.region").unwrap(), r#"no such key "region""#);
}

#[test]
fn an_ordinary_rule_on_the_largest_fleet_takes_a_tenth_of_the_decision_budget() {
    let fleet = fleet(10_000, &mut Rng::with_seed(1));
    let source = "cluster.name.matches('^c[0-9]+$') && cluster.labels.?tier.orValue('0') in ['1', '2'] \
        && cluster.labels.exists(key, key.startsWith('a/')) ? -double(cluster.name.substring(1)) : 0.0";
    let answers = each(&cel_with(|limits| limits.decision_cost /= 10), source, &fleet, &everyone(&fleet)).unwrap();
    assert!(answers.outcomes.iter().all(Result::is_ok));
}

#[test]
fn running_out_fails_the_whole_call() {
    let fleet = fleet(200, &mut Rng::with_seed(1));
    let refusal = |cel: Cel, source| {
        assert!(each(&cel, source, &fleet, &[0, 1]).is_ok());
        let failure = each(&cel, source, &fleet, &everyone(&fleet)).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Budget);
        failure.message
    };
    assert!(
        refusal(cel_with(|limits| limits.decision_cost = 10_000), "cluster.name").contains("--cel-decision-budget")
    );
    // The engine keeps every cluster's answer, so together they count against the memory of one evaluation.
    assert!(refusal(cel_with(|limits| limits.memory_bytes = 100_000), "cluster").contains("--cel-memory"));
}
