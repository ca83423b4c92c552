//! Policies that run out of budget.

use pilotage_crds::Kind::{Gateway, PlacementPolicy, TransformPolicy};
use pilotage_tests::guests;
use pilotage_tests::world::eventually;
use serde_json::json;

use crate::replica::Replica;
use crate::tenant;

#[test]
fn a_runaway_policy_runs_once_for_each_input_and_a_fix_gets_through() {
    let (_guard, t) = tenant("runaway");
    let hub = Replica::leader(&t, "one", &["--cel-evaluation-budget=3000000", "--plugin-fuel=50000000"]);
    let (a, _b) = (t.cluster("a", ""), t.cluster("b", ""));
    t.plugin("loop", &guests::placement("(loop (br 0))"));
    let runaway = json!({"filter": "cel.bind(n, lists.range(5000), n.exists(i, n.exists(j, i + j < 0)))"});
    for (form, policy) in [("cel", json!({"cel": runaway})), ("plugin", json!({"plugin": {"name": "loop"}}))] {
        let series =
            |result| format!(r#"pilotage_policy_calls_total{{hook="placement",form="{form}",result="{result}"}}"#);
        let calls = |result| hub.endpoints.metric(&series(result));
        t.gateway(form, "name=a");
        t.until_placed(form, "a");
        t.policy(PlacementPolicy, form, policy);
        t.until_condition(Gateway, form, "Held=True/BudgetExceeded", "");
        assert_eq!(calls("budget"), 1.0);

        // The gateway is planned again, but nothing that the policy reads has changed.
        let marked = json!({"metadata": {"labels": {"marked": "yes"}}});
        t.policy(TransformPolicy, form, json!({"mergePatch": marked}));
        a.until_delivered(form, marked);
        assert_eq!(calls("budget"), 1.0);
        assert!(calls("remembered") >= 1.0, "the edit, and each step of its rollout, makes a plan");
        t.label(Gateway, form, "changed", "yes");
        eventually(|| calls("budget"), |calls| *calls == 2.0);

        t.gateway(form, "");
        t.policy(PlacementPolicy, form, json!({"clusterSelector": {"matchLabels": {"name": "b"}}}));
        t.until_placed(form, "b");
    }
}

#[test]
fn edits_to_a_runaway_policy_cause_one_run_for_each_backoff() {
    let (_guard, t) = tenant("restless");
    let hub = Replica::leader(&t, "one", &["--cel-evaluation-budget=100000"]);
    t.cluster("a", "");
    t.gateway("web", "");
    let started = std::time::Instant::now();
    for edit in 0..30 {
        let filter = format!("lists.range(5000).exists(i, i < -{edit})");
        t.policy(PlacementPolicy, "web", json!({"cel": {"filter": filter}}));
        eventually(|| hub.endpoints.metric("pilotage_backoffs_total"), |backoffs| *backoffs > 0.0);
    }
    // Every backoff lasts at least a second, so this bound holds however slow the machine is.
    let runs = hub.endpoints.metric("pilotage_backoffs_total");
    assert!(runs <= 1.0 + started.elapsed().as_secs_f64(), "{runs} runs in {:?}", started.elapsed());
    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "true"}}));
    t.until_placed("web", "a");
}
