//! Checks that any expression a tenant can write ends with a value or an error. The `cel` benchmark measures how soon.

use pilotage_engine::cel::EvalError;
use pilotage_planner::evaluator::FailureKind;
use serde_json::Value;

use crate::rounds::{fuzz, mutate, pick};
use crate::runaway_cases::{cases, input, outsized};
use crate::{cel, cel_with, eval, on_engine_stack, test_data};

/// Whether the result is a value or a deliberate error, and not a panic that the engine caught.
fn is_orderly(result: &Result<Value, EvalError>) -> bool {
    result.as_ref().err().map(ToString::to_string).is_none_or(|text| text.len() < 1000 && !text.contains("library"))
}

#[test]
#[ignore = "needs test data cel-runaway.json"]
fn the_shared_cases_end_in_order() {
    let cases = test_data("cel-runaway.json");
    on_engine_stack(move || {
        let obj = input();
        for case in serde_json::from_str::<Vec<Value>>(&cases).unwrap() {
            let result = cel().eval_once(case["expr"].as_str().unwrap(), &[("obj", &obj)], false);
            assert!(is_orderly(&result), "{}: {result:?}", case["name"]);
        }
    });
}

#[test]
fn outsized_sources_and_results_end_in_order() {
    on_engine_stack(|| {
        let obj = input();
        for (name, source) in outsized() {
            assert!(is_orderly(&eval(&source, &[("obj", &obj)])), "{name}");
        }
    });
}

#[test]
fn every_function_runs_out_of_budget() {
    // A tenth of the default budget is enough to get past each case's bindings and into its loop.
    let cel = cel_with(|limits| limits.evaluation_cost /= 10);
    let obj = input();
    for (line, source) in cases() {
        let result = cel.eval_once(&source, &[("obj", &obj)], true);
        assert!(
            matches!(&result, Err(EvalError::Run(failure)) if failure.kind == FailureKind::Budget),
            "{line}: {result:?}"
        );
    }
}

#[test]
fn a_single_call_that_would_do_too_much_is_refused() {
    let obj = input();
    for source in [
        "obj.s.indexOf(obj.s.substring(100000) + 'b')",
        "obj.s.lastIndexOf(obj.s.substring(100000) + 'b')",
        "obj.s.replace('a', obj.s)",
        "obj.s.replace('a', 'aaaaaaaaaa').split('')",
        "obj.items.map(item, '').join(obj.s)",
        "'%s'.format([obj.items.map(item, obj.items)])",
        "obj.items.map(item, obj.items).flatten()",
        "lists.range(100000).distinct()",
        "lists.range(100).map(i, obj.s + string(i)).sortBy(s, s).sort().sort()",
        "sets.contains(lists.range(20000), lists.range(20000))",
        "obj.s.matches('(a|b)*a[ab]{200}c')",
        "obj.s.substring(180000).findAll('.*b|a')",
        "'a'.matches('(?i)' + lists.range(50).map(i, r'\\p{Any}').join())",
    ] {
        let result = eval(source, &[("obj", &obj)]).map(drop);
        assert!(
            matches!(&result, Err(EvalError::Run(failure)) if failure.kind == FailureKind::Budget),
            "{source}: {result:?}"
        );
    }
}

#[test]
fn the_deepest_source_of_each_shape_fits_the_stack() {
    on_engine_stack(|| {
        let wrappers = [
            "[X]",
            "{1: X}",
            "-(X)",
            "string(X)",
            "optional.of(X)",
            "false ? 0 : X",
            "0 + (X)",
            "[1].map(x, X)",
            "[1].exists_one(i, x, [X] != [])",
            "{1: 1}.transformMap(k, v, true, X)",
            "cel.bind(x, X, x)",
            "[1].sortBy(x, [X].size())",
            "optional.of(1).optMap(x, X)",
            "optional.none().orValue(X)",
            "(false || false || false || [X] != [] || false)",
            "[X].map(x, x).map(x, x)[0]",
        ];
        let links = [" + 1", ".map(x, x)", ".sortBy(x, x)", ".optMap(x, x)", ".or(optional.none())", ".?a", ".trim()"];
        let chains = links.map(|link| format!("X{link}"));
        let starts = ["1"; 17].into_iter().chain(["[1]", "[1]", "optional.of(1)", "optional.none()", "{}", "''"]);
        for (shape, start) in wrappers.into_iter().chain(chains.iter().map(String::as_str)).zip(starts) {
            let nested = |depth| eval(&(0..depth).fold(start.to_owned(), |inner, _| shape.replace('X', &inner)), &[]);
            let depths: Vec<usize> = (0..80).collect();
            let refused = depths.partition_point(|depth| !matches!(nested(*depth), Err(EvalError::Compile(_))));
            assert!((15..70).contains(&refused), "{shape} is refused at {refused}");
            assert!(nested(refused).unwrap_err().to_string().contains("--max-expression-nesting"), "{shape}");
            assert!(nested(refused - 1).is_ok(), "{shape}: {:?}", nested(refused - 1));
        }
    });
}

#[test]
fn the_deepest_value_is_compared_and_dropped_but_not_returned() {
    on_engine_stack(|| {
        // Each link of the chain wraps the value 60 times more, and a binding starts a new chain.
        let chain = format!(".map(x,{}x{})", "[".repeat(60), "]".repeat(60)).repeat(39);
        let deep = |result: &str| eval(&format!("cel.bind(a, [1]{chain}, cel.bind(b, a{chain}, {result}))"), &[]);
        assert_eq!(deep("b == b && b[0] in b"), Ok(Value::Bool(true)));
        for result in ["b", "'%s'.format([b])", "b.flatten(9999)"] {
            assert_eq!(deep(result).unwrap_err().to_string(), "a value nests deeper than the limit of 100 levels");
        }
    });
}

#[test]
fn random_token_soup_never_panics() {
    const TOKENS: [&str; 48] = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ",",
        ".",
        ".?",
        "[?",
        "?",
        ":",
        "+",
        "-",
        "*",
        "/",
        "%",
        "!",
        "==",
        "<",
        "&&",
        "||",
        " in ",
        "1",
        "2u",
        "1.5",
        "9223372036854775807",
        "'é'",
        "b'\\xff'",
        "\"",
        "'",
        "\\",
        "`a-b`",
        "`",
        "x",
        "null",
        "true",
        "has(",
        ".map(x,",
        ".all(i,x,",
        "cel.bind(x,",
        "size(",
        "duration('1s')",
        "timestamp(0)",
        "\n",
        "é",
        "//",
        "\0",
    ];
    on_engine_stack(|| {
        let x = serde_json::json!({"x": [1, "a"]});
        let generate = |random: &mut fastrand::Rng| match random.bool() {
            true => (0..random.usize(1..9)).map(|_| pick(random, &TOKENS)).collect(),
            false => mutate(random, "x.x.map(y, {'é': [?x.?y, y]}).all(i, y, has(y.a) || -i < 1)", &TOKENS),
        };
        fuzz(2000, generate, |source, tally| {
            let result = eval(source, &[("x", &x)]);
            assert!(is_orderly(&result), "{result:?}");
            tally.note(if matches!(result, Err(EvalError::Compile(_))) { "refused" } else { "ran" });
        })
        .expect(&["refused", "ran"]);
    });
}
