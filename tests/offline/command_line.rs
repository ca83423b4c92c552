//! What scripts and people see: the JSON, the tables, the exit codes, and where a mistake is.

use std::io::Write;
use std::process::{Command, Stdio};

use pilotage_tests::fixtures::pilotage;

use crate::*;

const FLEET: &str = "\
apiVersion: v1
kind: Secret
metadata:
  name: a
  labels: {pilotage.dev/cluster: 'true', region: eu}
";

const GATEWAY: &str = "\
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: web
  annotations: {kuadrant.io/placement: region=eu}
spec:
  gatewayClassName: pilotage
  listeners:
  - {name: http, protocol: HTTP, port: 80}
";

fn plan_text(input: &str) -> PlanOutput {
    PlanOutput::of(&run(&["plan", "-o", "json", "-f", "-"], input))
}

#[test]
fn the_json_has_exactly_the_promised_fields() {
    let gateway =
        gateway_selecting("region=eu").with("spec/listeners", json!([https("https", "1.a.b.com", "web-tls")]));
    let objects =
        [cluster("us-1", "region=us"), cluster("eu-1", "region=eu"), gateway, tls_secret("web-tls", "*.a.b.com")];
    let mut planned = plan(&objects);
    let delivered = planned.json["gateways"][0]["clusters"][0]["objects"].take();
    let mut expected = json!({"problems": [], "gateways": [{
        "namespace": "shop", "name": "web", "held": false, "added": ["eu-1"], "removed": [], "draining": [],
        "clusters": [{"name": "eu-1", "score": 0, "weight": 100, "objects": null}],
        "rejected": [{"name": "us-1", "reason": "Selector", "message": "region is us, not eu"}],
        "listeners": [{"name": "https", "source": "Gateway/shop/web", "accepted": true, "reason": "Accepted",
            "hostname": "1.a.b.com", "zone": null, "certificate": {"secret": "web-tls", "dnsNames": ["*.a.b.com"]},
            "targets": []}],
    }]});
    assert_eq!(planned.json, expected);

    expected["gateways"][0]["clusters"][0]["objects"] = delivered;
    assert_eq!(PlanOutput::of(&run_on(&objects, &["explain", "shop/web", "-o", "json"])).json, expected);
    expected["gateways"][0].as_object_mut().unwrap().remove("rejected");
    assert_eq!(PlanOutput::of(&run_on(&objects, &["plan", "-o", "json"])).json, expected);
    assert_eq!(yaml(&run_on(&objects, &["plan", "-o", "yaml"]).stdout), expected);
}

#[test]
fn a_misspelling_gets_its_file_line_and_a_suggestion() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gold.yaml");
    let policy = "# Gold.\napiVersion: pilotage.dev/v1alpha1\nkind: PlacementPolicy\nmetadata:\n  name: gold\n\
                  spec:\n  targetRefs: [{name: other}]\n  cel:\n    filter: cluster.ready\n";
    let other = GATEWAY.replace("name: web", "name: other");
    for (file, right, wrong, line, field, hint) in [
        (policy, "filter:", "fitler:", 9, "spec.cel.fitler", r#"did you mean "filter""#),
        (policy, "cluster.ready", "cluster.raedy", 9, "spec.cel.filter", "did you mean"),
        (policy, "kind: PlacementPolicy", "kind: PlacmentPolicy", 3, "kind", r#"did you mean "PlacementPolicy""#),
        (policy, "pilotage.dev", "pilotage.io", 2, "apiVersion", "pilotage.dev/v1alpha1"),
        (policy, "v1alpha1", "v1", 2, "apiVersion", "pilotage.dev/v1alpha1"),
        (&other, "kind: Gateway", "kind: Gatway", 2, "kind", r#"did you mean "Gateway""#),
        (&other, "kind: Gateway", "kind: Ｇａｔｅｗａｙ", 2, "kind", "write it in ASCII letters"),
        (&other, "kind: Gateway", "Kind: Gateway", 1, "kind", "is required"),
        (&other, "gateway.networking", "networking", 1, "apiVersion", "gateway.networking.k8s.io/v1"),
        (&other, "annotations", "anotations", 5, "metadata.anotations", r#"did you mean "annotations""#),
        (&FLEET.replace("name: a", "name: b"), "'true'", "true", 5, "metadata.labels[pilotage.dev/cluster]", "quotes"),
    ] {
        std::fs::write(&path, file.replace(right, wrong)).unwrap();
        let arguments = ["plan", "-o", "json", "-f", "-", "-f", path.to_str().unwrap()];
        let planned = PlanOutput::of(&run(&arguments, &format!("{FLEET}---\n{GATEWAY}")));
        let problem = &planned.assert_problem(hint).json["problems"][0];
        let (object, message) = (&problem["object"], &problem["message"]);
        let expected = json!({"severity": "error", "object": object, "field": field, "file": path, "line": line, "message": message});
        assert_eq!((planned.code, problem), (1, &expected));
        assert_eq!(names_in(&named(&planned.json["gateways"], "web")["clusters"]), ["a"], "{wrong} hides the rest");
    }
}

#[test]
fn lists_json_and_helm_output_give_the_same_plan() {
    let indent = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    let served = GATEWAY.replace(
        "  name: web\n",
        "  name: web\n  namespace: default\n  uid: u\n  generation: 2\n  creationTimestamp: null\n",
    );
    let foreign = "apiVersion: networking.istio.io/v1\nkind: Gateway\nmetadata: {name: web}\n---\napiVersion: apps/v1\nkind: Deployment\n";
    let plain = plan_text(&format!("{FLEET}---\n{GATEWAY}"));
    plain.assert_chosen(&["a"]);
    for input in [
        format!(
            "apiVersion: v1\nitems:\n{}{}kind: List\nmetadata:\n  resourceVersion: ''\n",
            indent(FLEET),
            indent(&(served + "status: {}"))
        ),
        json!({"apiVersion": "v1", "kind": "List", "items": [yaml(FLEET), yaml(GATEWAY)]}).to_string(),
        format!(
            "---\n# Source: chart/a.yaml\n{FLEET}---\n# Source: chart/off.yaml\n\n---\n{GATEWAY}  addresses:\n---\n"
        ),
        format!("{foreign}---\n{GATEWAY}---\n{FLEET}"),
        format!("\u{feff}{FLEET}---\n{GATEWAY}").replace('\n', "\r\n"),
        format!("{FLEET}---\n{}", GATEWAY.replace("/v1", "/v1beta1")),
    ] {
        assert_eq!(plan_text(&input).json, plain.json, "{input}");
    }
    let elsewhere = run(&["plan", "-o", "json", "-n", "shop", "-f", "-"], &format!("{FLEET}---\n{GATEWAY}"));
    assert_eq!(PlanOutput::of(&elsewhere).object_ids("a"), ["Gateway/shop/web"]);
}

#[test]
fn unreadable_input_exits_with_2() {
    let broken = format!("{FLEET}---\na: [\n---\n{GATEWAY}");
    assert_eq!((plan_text(&broken).code, plan_text(&broken).clusters()), (2, vec!["a"]));
    for (arguments, input, why) in [
        (&["plan", "-f", "-", "--objects", "a"][..], broken.as_str(), "error: "),
        (&["plan", "-f", "no-such-file.yaml"], "", "no-such-file.yaml"),
        (
            &["plan", "-f", "-", "--objects", "a"],
            &GATEWAY.replace("name: web", "name:\u{a0}web"),
            ":4: invalid YAML: a no-break",
        ),
        (&["plan"], "", "--filename"),
        (&["explain", "wbe", "-f", "-"], GATEWAY, r#"did you mean "web""#),
    ] {
        let Run { code, stdout, stderr } = run(arguments, input);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(why), "{arguments:?}: {code} {stdout} {stderr}");
    }
}

#[test]
fn the_table_has_a_row_for_each_cluster_and_problems_go_to_stderr() {
    let stray = pilotage_object("PlacementPolicy", "stray", "targetRefs: [{name: wbe}]");
    let objects = with_four_clusters([gateway_selecting("region=eu").placed_on(&["eu-1", "us-1", "gone"]), stray]);
    let Run { code, stdout, stderr } = run_on(&objects, &["plan", "--explain"]);
    let rows: Vec<_> = stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "GATEWAY CLUSTER RESULT SCORE WEIGHT NOTE",
        "shop/web eu-1 keep 0 100",
        "shop/web eu-2 add 0 100",
        "shop/web us-1 drain - - Selector: region is us, not eu",
        "shop/web gone remove - -",
        "shop/web lab left out - - Selector: region is not set, and must be eu",
    ];
    assert_eq!(rows, expected);
    assert!(code == 0 && stderr.starts_with("warning: ") && stderr.contains(r#"did you mean "web""#), "{stderr}");
}

#[test]
fn eval_prints_the_value_or_the_mistake() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "labels: {region: eu}").unwrap();
    let from_file = format!("cluster=@{}", file.path().display());
    for (arguments, code, output) in [
        (&["-1 + n", "--var", "n=3"][..], 0, "2\n"),
        (&["cluster.labels.region", "--var", &from_file, "-o", "json"], 0, "\"eu\"\n"),
        (&["-"], 0, "[null,\"stdin\"]\n"),
        (&["1 / 0"], 1, "zero"),
        (&["cuont", "--var", "count=1"], 1, "did you mean"),
        (&["[1, 2].map(n, n + 1)", "--cel-evaluation-budget", "1"], 1, "--cel-evaluation-budget"),
        (&["n", "--var", "n=text"], 2, "a string needs its quotes"),
    ] {
        let ran = run(&[&["eval"], arguments].concat(), "[null, 'stdin']");
        assert_eq!((ran.code, ran.stdout.as_str()), (code, if code == 0 { output } else { "" }), "{}", ran.stderr);
        assert!(code == 0 || ran.stderr.contains(output), "{}", ran.stderr);
    }
}

#[test]
fn control_characters_in_objects_never_reach_the_terminal() {
    const CODES: &str = "\u{1b}[2J\u{9b}2J\u{7}\u{7f}\r.";
    let objects = with_four_clusters([
        gateway_selecting("region=eu").annotate("note", CODES),
        gateway_selecting(CODES).with("metadata/name", CODES).with("spec/listeners/0/name", CODES),
        pilotage_object("PlacementPolicy", "p", "targetRefs: [{name: nothing}]").with("spec/cel/filter", CODES),
        pilotage_object(CODES, CODES, ""),
        transform("t", "").with("spec/mergePatch/metadata/annotations/other", CODES),
    ]);
    let variable = format!("text={}", json!(CODES));
    let commands = [
        &["plan"][..],
        &["plan", "-o", "json"],
        &["plan", "-o", "yaml"],
        &["plan", "--objects", "eu-1"],
        &["explain", "web"],
        &["explain", CODES],
    ];
    let runs = commands.map(|command| run_on(&objects, command));
    for ran in runs.into_iter().chain([run(&["eval", "text", "--var", &variable], "")]) {
        let output = ran.stdout + &ran.stderr;
        assert!(output.contains("2J") && !output.chars().any(|c| c.is_control() && c != '\n'), "{output:?}");
    }
    assert_eq!(
        named(&plan(&objects).json["gateways"], "web")["clusters"][0]["objects"][0]["metadata"]["annotations"]["note"],
        CODES
    );
}

#[test]
fn a_closed_stdout_is_no_error() {
    for format in ["text", "json"] {
        let mut command = Command::new(pilotage());
        command.args(["plan", "-f", "-", "-o", format]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        write!(child.stdin.take().unwrap(), "{FLEET}---\n{GATEWAY}").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
