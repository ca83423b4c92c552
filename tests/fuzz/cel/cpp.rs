//! Compares the engine with cel-cpp, which shares no code with it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use fastrand::Rng;
use pilotage_planner::evaluator::Hook;
use serde_json::{Value, json};

use super::Symptom::{Avoided, OnlyOursFails, OnlyTheirsFails};
use super::{Answer, Difference, check_against, compare, ours};
use crate::rounds::{fuzz, pick};

/// A running `cel_cpp.py`, which evaluates one expression for each line of its input.
struct CelCpp(Child, BufReader<ChildStdout>);

impl CelCpp {
    fn start() -> Self {
        let python = std::env::var_os("CEL_CPP_PYTHON").expect("`./dev test` sets CEL_CPP_PYTHON");
        let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/cel/cel_cpp.py");
        let mut child = Command::new(python)
            .arg(driver)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Python starts");
        let answers = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Self(child, answers)
    }

    fn eval(&mut self, source: &str, variables: &Value) -> Answer {
        let (question, mut answer) = (json!({"source": source, "variables": variables}), String::new());
        let stdin = self.0.stdin.as_mut().expect("stdin is piped");
        stdin.write_all(format!("{question}\n").as_bytes()).expect("the driver listens");
        self.1.read_line(&mut answer).expect("the driver writes text");
        serde_json::from_str(&answer).expect("the driver answers")
    }
}

impl Drop for CelCpp {
    fn drop(&mut self) {
        // `wait` closes the driver's input first, which ends it.
        let _ = self.0.wait();
    }
}

const DIFFERENCES: [Difference; 11] = [
    Difference {
        name: "a substring may reach the end",
        example: "'ab'.substring(0, 2)",
        symptom: OnlyTheirsFails("greater than <string>.size()"),
    },
    Difference {
        name: "a repeated key is an error like any other",
        example: "{1: 1, 1: 2} == {} || true",
        symptom: OnlyTheirsFails("duplicate key"),
    },
    Difference {
        name: "a scalar has no optional fields",
        example: "dyn(1).?a.hasValue()",
        symptom: OnlyTheirsFails("_?._"),
    },
    Difference { name: "an empty string has no characters", example: "''.split('')", symptom: Avoided },
    Difference {
        name: "NaN has no order",
        example: "0.0 / 0.0 < 1.0",
        symptom: OnlyOursFails("NaN cannot be ordered"),
    },
    Difference {
        name: "a scalar has no optional entries",
        example: "dyn(1)[?'a'].hasValue()",
        symptom: OnlyTheirsFails("_[?_]"),
    },
    Difference {
        name: "an empty search may start past the end",
        example: "'a'.indexOf('', 2)",
        symptom: OnlyTheirsFails("index out of range"),
    },
    Difference { name: "lists can be searched", example: "l.indexOf(1)", symptom: OnlyTheirsFails("ndexOf(") },
    Difference { name: "a binding is evaluated even if unused", example: "cel.bind(x, 1 / 0, 2)", symptom: Avoided },
    Difference { name: "a double is written without an exponent", example: "string(1e19)", symptom: Avoided },
    Difference {
        name: "seconds are written without trailing zeros",
        example: "string(duration('1.5s'))",
        symptom: Avoided,
    },
];

#[test]
#[ignore = "needs the tools of ./dev test"]
fn generated_expressions_mean_the_same() {
    let mut cpp = CelCpp::start();
    check_against(1_000, &DIFFERENCES, |source, variables| cpp.eval(source, variables));
}

/// Each expression of the policy library, with its hook and its policy's `params`.
fn library() -> Vec<(String, Hook, Value)> {
    let mut expressions = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../policies")).expect("the library is there") {
        let Some(path) = entry.map(|it| it.path()).ok().filter(|it| it.extension().is_some_and(|it| it == "yaml"))
        else {
            continue;
        };
        let policy: Value = serde_saphyr::from_str(&std::fs::read_to_string(path).expect("text")).expect("YAML");
        let hook = match policy["kind"].as_str() {
            Some("PlacementPolicy") => Hook::Placement,
            Some("TransformPolicy") => Hook::Transform,
            Some("CertificatePolicy") => Hook::Certificate,
            _ => Hook::Health,
        };
        // cel-cpp is given single expressions, and neither variables nor what the hub adds to `params`.
        let spec = &policy["spec"];
        if [&spec["cel"]["variables"], &spec["paramsFrom"], &spec["tick"]].iter().any(|field| !field.is_null()) {
            continue;
        }
        let sources = policy["spec"]["cel"].as_object().into_iter().flatten().filter_map(|(_, source)| source.as_str());
        expressions.extend(sources.map(|source| (source.to_owned(), hook, policy["spec"]["params"].clone())));
    }
    expressions.sort_by(|a, b| a.0.cmp(&b.0));
    expressions
}

/// An object with a random subset of these keys, each with one of its possible values.
fn strings(random: &mut Rng, keys: &[(&str, &[&str])]) -> Value {
    keys.iter().filter_map(|(key, values)| Some((*key, *values.get(random.usize(..=values.len()))?))).collect()
}

fn random_cluster(random: &mut Rng) -> Value {
    let numbers = &["0", "1", "12", "900", "2.5", "many"];
    let labels = strings(
        random,
        &[
            ("cloud", &["aws", "azure", "gcp", "metal"]),
            ("cost", numbers),
            ("jurisdiction", &["eu", "us"]),
            ("kubernetes-version", &["v1.29.4", "1.31"]),
            ("nodes", numbers),
            ("priority", numbers),
            ("track", &["canary", "stable"]),
        ],
    );
    let annotations = strings(random, &[("istio-ingress", &["edge.example.com"])]);
    let gateways = &["api", "web"][..random.usize(..=2)];
    json!({"name": "a", "labels": labels, "annotations": annotations, "gateways": gateways, "shared": false, "placed": random.bool(), "ready": random.bool()})
}

fn random_variables(random: &mut Rng, hook: Hook, params: &Value) -> Value {
    let endpoint = |_| json!({"cluster": random_cluster(random), "healthy": random.bool(), "weight": random.u8(..)});
    let endpoints: Vec<_> = (0..4).map(endpoint).collect();
    let hosts = ["example.com", "shop.example.com", "*.example.com", "v1.api.example.com"];
    let certificate = |year| json!({"name": format!("until-{year}"), "dnsNames": [pick(random, &hosts)], "notAfter": format!("{year}-01-01T00:00:00Z")});
    let certificates = [2031, 2033, 2032].map(certificate);
    let all = json!({
        "params": params, "gateway": {"metadata": {"labels": strings(random, &[("residency", &["eu", "us"])])}},
        "cluster": endpoints[0]["cluster"], "endpoint": endpoints[0], "endpoints": endpoints,
        "host": pick(random, &hosts), "zone": "example.com", "certificates": certificates,
    });
    let names = hook.inputs(&[]).into_iter().map(|(name, _)| name).chain(["params"]);
    names.map(|name| (name, all[name].clone())).collect()
}

#[test]
#[ignore = "needs the tools of ./dev test"]
fn the_policy_library_means_the_same() {
    let mut cpp = CelCpp::start();
    let (library, lacking): (Vec<_>, Vec<_>) =
        library().into_iter().partition(|(source, ..)| !source.contains("semver(") && !source.contains("sets."));
    assert!(library.len() > 10 && lacking.len() == 2, "cel-cpp lacks only sets and Kubernetes' functions");
    let generate = |random: &mut Rng| {
        let (source, hook, params) = pick(random, &library);
        (source, random_variables(random, hook, &params))
    };
    let tally = fuzz(300, generate, |(source, variables), tally| {
        tally.note(compare(&ours(source, variables), &cpp.eval(source, variables), &[]));
    });
    tally.expect(&["same value", "both err"]);
}
