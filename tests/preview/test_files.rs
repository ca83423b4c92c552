//! `pilotage test`, and the library that it tests.

use std::fs;

use pilotage_tests::guests::built;
use pilotage_tests::world::{items, text};
use serde_json::json;

use crate::*;

const HEAD: &str = "apiVersion: test.pilotage.dev/v1\nkind: PolicyTest\n";

/// Runs one test case against the starter files and a zone. The case is on line 5 of its file.
fn case(dir: &TestDir, case: &str) -> CommandOutput {
    dir.write("new/zone.yaml", ours("ManagedZone", "z", "domainName: example.com"));
    dir.write("t.test.yaml", format!("{HEAD}files: [new]\ncases:\n- {{name: c, {case}}}\n")).run("test t.test.yaml")
}

#[test]
fn every_policy_of_the_library_passes_its_own_test_file() {
    let report = TestDir::new().run(&format!("test {} -o json", library().display())).ends(0, "");
    assert_eq!(report.err, "", "no policy goes without effect");
    let files = fs::read_dir(library()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let policies: Vec<_> = files.filter_map(|file| Some(file.strip_suffix(".yaml")?.to_owned())).collect();
    assert!(policies.len() >= 12);
    let (report, index) = (report.json(), fs::read_to_string(library().join("README.md")).unwrap());
    for policy in policies {
        let is_own = |case: &&serde_json::Value| text(&case["file"]).ends_with(&format!("/tests/{policy}.test.yaml"));
        assert!(items(&report["cases"]).iter().filter(is_own).count() >= 2, "{policy} lacks cases");
        assert!(index.contains(&format!("({policy}.yaml)")), "{policy} is not in the README");
    }
}

#[test]
fn a_failure_that_is_expected_and_does_not_come_fails_with_a_diff() {
    let diff = "- failure:\n        -   - reason: PolicyFailed\n        + failure: none\n";
    case(&TestDir::new(), "expect: {failure: {reason: PolicyFailed}}").ends(1, diff).ends(1, "t.test.yaml:5");
}

#[test]
fn a_failure_passes_only_as_the_one_that_is_expected() {
    let dir = TestDir::new();
    dir.edit("new/policies.yaml", "labels.cost) <=", "labels.kost) <=");
    let failing = |failure: &str| case(&dir, &format!("placed: [lab], expect: {{clusters: [lab]{failure}}}"));
    failing(", failure: {reason: PolicyFailed, object: PlacementPolicy/cheapest-per-region, message: kost}")
        .ends(0, "");
    for other in
        ["", ", failure: {reason: Policy}", ", failure: {object: PlacementPolicy/x}", ", failure: {message: x!}"]
    {
        failing(other).ends(1, "+     reason: PolicyFailed");
    }
    dir.write("new/more.yaml", ours("TransformPolicy", "broken", "targetSelector: {}, cel: {mergePatch: '1 +'}"));
    failing(", failure: {reason: PolicyFailed}").ends(1, "TransformPolicy/default/broken");
}

#[test]
fn the_stages_are_those_of_the_change_that_a_case_makes() {
    let patch = "patches: {Gateway/web: {metadata: {labels: {team: checkout}}}}";
    case(&TestDir::new(), &format!("{patch}, expect: {{stages: [[eu-2], [us-1]]}}")).ends(0, "1 passed");
    case(&TestDir::new(), &format!("{patch}, expect: {{stages: [[eu-2, us-1]]}}")).ends(1, "stages:");
}

#[test]
fn running_no_test_is_a_failure() {
    let dir = TestDir::new();
    dir.write("none/chart.yaml", "a: {{ b }\n").write("empty.test.yaml", format!("{HEAD}cases: []\n"));
    dir.write("blank/a.test.yaml", "# Later.\n");
    for paths in ["none", "old none", "old/policies.yaml", "empty.test.yaml", "blank"] {
        dir.run(&format!("test {paths}")).ends(1, "no test is found");
    }
    dir.run("test old --run nothing").ends(1, r#"no case has "nothing""#);
    dir.run("test old --run AWS").ends(0, "1 passed");
    dir.run("test gone").ends(2, "cannot read");
}

#[test]
fn every_expectation_can_fail() {
    let dir = TestDir::new();
    for (expect, line) in [
        ("clusters: [eu-2]", "+   - us-1"),
        ("clusters: []", "+   - eu-2"),
        ("draining: [lab]", "+ draining: []"),
        ("stages: [[lab]]", "+ stages: []"),
        ("weights: {eu-2: 7}", "+   eu-2: 100"),
        ("weights: {lab: 0}", "+   lab: not chosen"),
        ("rejected: {lab: Filter}", "Selector: env is test, not prod"),
        ("rejected: {eu-2: e}", "+     chosen: true"),
        ("objects: {eu-2: [{spec: {gatewayClassName: x}}]}", "+         gatewayClassName: istio"),
        ("objects: {us-1: [{spec: {infrastructure: null}}]}", "aws-load-balancer-type: nlb"),
        ("objects: {eu-2: [{spec: {infrastructure: {}}}]}", "+         infrastructure: null"),
        ("objects: {eu-2: [{spec: {listeners: []}}]}", "name: http"),
        ("objects: {eu-2: [{spec: {listeners: [{port: 80}, {}]}}]}", "-           - {}"),
        ("objects: {eu-2: [{kind: Secret}]}", "it gets no Secret"),
        ("objects: {lab: [{spec: {tls: null}}]}", "it gets no Gateway"),
        ("certificates: {http: {secret: s}}", "+   http: null"),
        ("certificates: {htpp: null}", "no such listener"),
        ("targets: {shop.example.com: {}}", "+     eu-2: 100"),
        ("targets: {shop.example.org: {}}", "no listener has this host"),
        ("warnings: [anything]", "+ warnings: []"),
    ] {
        case(&dir, &format!("addresses: {{eu-2: 192.0.2.1}}, expect: {{{expect}}}")).ends(1, line);
    }
}

#[test]
fn a_mistake_in_a_test_file_has_its_line_and_passes_nothing() {
    let dir = TestDir::new();
    for (mistake, words) in [
        ("expect: {clustres: []}", r#"cases[0].expect.clustres: unknown field "clustres"; did you mean "clusters"?"#),
        ("expcet: {}", r#"did you mean "expect""#),
        ("placed: []", "cases[0].expect: is required"),
        ("expect: {}", "checks nothing"),
        ("expect: {objects: {}}", "checks nothing"),
        ("expect: {objects: {eu-2: []}}", "checks nothing"),
        ("expect: {objects: {eu-2: [{}]}}", "checks nothing"),
        ("expect: {certificates: {http: {}}}", "checks nothing"),
        ("expect: {failure: {}}", "would accept any mistake"),
        ("expect: {failure: {message: ''}}", "must not be empty"),
        ("expect: {clusters: eu-2}", "must be a list"),
        ("expect: {weights: {eu-2: 256}}", "from 0 to 255"),
        ("without: [eu2], OK", r#"without[0]: there is no cluster eu2 in the input; did you mean "eu-2"?"#),
        ("addresses: {eu-2: '192.0.2.1:80'}, OK", "without a port"),
        ("clusters: {a: {labels: {cost: 3}}}, OK", "clusters.a.labels.cost: must be a string; put it in quotes"),
        ("clusters: {a: {lables: {}}}, OK", r#"did you mean "labels""#),
        ("certificates: {a: {dnsNames: [a], notAfter: 2030-02-30}}, OK", "or a date"),
        ("patches: {Gateway/wbe: {}}, OK", r#"did you mean "Gateway/web""#),
        ("patches: {Gateway/web: {metadata: 1}}, OK", "cannot change the kind"),
        ("patches: {Gateway/web: null}, OK", "has no Gateway"),
        ("objects: [{kind: Gateway}], OK", "objects[0].apiVersion: is required"),
        ("objects: [{apiVersion: pilotage.dev/v1alpha1, kind: Plugn}], OK", r#"did you mean "Plugin""#),
        ("files: [gone.yaml], OK", "cannot read"),
        ("plugins: {p: p.wasm}, OK", "pilotage plugin build"),
        ("gateway: other, OK", "there is no Gateway other"),
        ("now: noon, OK", "must be a time"),
    ] {
        case(&dir, &mistake.replace("OK", "expect: {clusters: [eu-2, us-1]}"))
            .ends(2, words)
            .ends(2, "t.test.yaml:5: ");
    }
    let sound = dir.read("old/tests/web.test.yaml");
    for (right, wrong, words) in [
        ("dev/v1", "dev/v2", ":2: apiVersion: must be test.pilotage.dev/v1; a later version needs a later pilotage"),
        ("kind: PolicyTest", "kind: Test", ":3: kind: must be PolicyTest"),
        ("files:", "file:", r#":4: file: unknown field "file"; did you mean "files"?"#),
        ("only AWS gets a network load balancer", "the cheapest cluster of each region is chosen", ":11: "),
        ("[eu-2, us-1]\n      rej", "[eu-2, us-1\n      rej", "invalid YAML"),
    ] {
        dir.write("old/tests/web.test.yaml", sound.replace(right, wrong)).run("test old").ends(2, words);
    }
}

#[test]
fn a_test_is_found_and_passed_over_whatever_its_name() {
    let dir = TestDir::new();
    let cluster = "clusters: {free: {labels: {env: prod, region: ap, cost: '0'}}}";
    dir.write(
        "new/odd.yaml",
        format!("{HEAD}files: [.]\n{cluster}\ncases: [{{name: odd, expect: {{clusters: [free, eu-2]}}}}]"),
    );
    dir.run("test new").ends(0, "5 passed");
    dir.run("diff --from old -f new -f new/tests/web.test.yaml").ends(0, "");

    fs::rename(dir.path("new/gateway.yaml"), dir.path("new/gateway.test.yaml")).unwrap();
    dir.run("test new/odd.yaml new/gateway.test.yaml").ends(1, "1 passed").ends(1, "no test is found");
    dir.run("diff --from old -f new").ends(0, "0 of 1");
}

#[test]
fn a_policy_that_no_case_uses_gets_a_warning() {
    let dir = TestDir::new();
    dir.write("new/more.yaml", ours("PlacementPolicy", "loser", "targetSelector: {}"));
    let ran = case(&dir, "expect: {clusters: [eu-2, us-1]}");
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (Some(0), "warning: PlacementPolicy/default/loser has no effect in any case\n")
    );
}

#[test]
fn shared_clusters_serve_the_namespace_of_the_case() {
    let inputs = "namespace: shop, clusters: {ap-1: {shared: true, labels: {env: prod, region: ap, cost: '1'}}}";
    let object = "objects: {ap-1: [{metadata: {namespace: shop}}]}";
    case(&TestDir::new(), &format!("{inputs}, expect: {{clusters: [ap-1, eu-2], {object}}}")).ends(0, "");
}

#[test]
fn plugins_are_tested_at_all_four_hooks() {
    let dir = TestDir::new();
    let hooks = [
        ("in-regions", "PlacementPolicy", "{regions: [eu]}"),
        ("remap-ports", "TransformPolicy", "{ports: {'443': 8443}}"),
        ("wildcards", "CertificatePolicy", "{}"),
        ("panic-threshold", "DNSHealthCheck", "{percent: 60}"),
    ];
    let (mut policies, mut plugins) = (fs::read_to_string(library().join("tests/web.yaml")).unwrap(), String::new());
    for (name, kind, params) in hooks {
        dir.write(&format!("p/{name}.wasm"), built(name));
        policies += &ours(kind, name, &format!("targetSelector: {{}}, plugin: {{name: {name}}}, params: {params}"));
        plugins += &format!("{name}: ../{name}.wasm, ");
    }
    let test = "files: [../policies.yaml]
clusters: {a: {labels: {region: eu}}, b: {labels: {region: eu}}, c: {labels: {region: us}}}
cases:
- name: all
  addresses: {a: 192.0.2.1, b: 192.0.2.2}
  unhealthy: [b]
  expect:
    clusters: [a, b]
    rejected: {c: not wanted}
    objects: {a: [{spec: {listeners: [{port: 8443}, {port: 8443}]}}]}
    certificates: {shop: {dnsNames: ['*.example.com']}}
    targets: {shop.example.com: {a: 100, b: 100}}
";
    dir.write("p/policies.yaml", policies)
        .write("p/tests/p.test.yaml", format!("{HEAD}plugins: {{{plugins}}}\n{test}"));
    let limits = "--plugin-deadline 2m";
    dir.run(&format!("test p {limits}")).ends(0, "1 passed");
    dir.run(&format!("test p {limits} --plugin in-regions=p/wildcards.wasm"))
        .ends(1, "PlacementPolicy/default/in-regions");
}

#[test]
fn junit_and_json_have_each_case_and_keep_users_text_as_text() {
    let dir = TestDir::new();
    let cases = r#"
- {name: "<a> & \e[2J \uFFFF", expect: {clusters: [eu-2, us-1]}}
- {name: wrong, expect: {clusters: []}}
- {name: odd, expect: {}}"#;
    dir.write("t.test.yaml", format!("{HEAD}files: [old]\ncases:{cases}\n"));
    let ran = dir.run("test t.test.yaml --junit out/r.xml").ends(2, "1 passed, 1 failed, 1 invalid");
    let xml = dir.read("out/r.xml");
    for part in
        [r#"tests="3" skipped="0" failures="1" errors="1""#, "&lt;a&gt; &amp; ", r#"line="6""#, "+   - eu-2", "<error "]
    {
        assert!(xml.contains(part), "no {part} in {xml}");
    }
    assert!(!xml.contains(['\u{1b}', '\u{ffff}']) && !ran.out.contains('\u{1b}'));
    let mut report = dir.run("test t.test.yaml -o json --run wrong").json();
    assert!(text(&report["cases"][0]["message"].take()).contains("+   - eu-2"));
    let case = json!({"file": "t.test.yaml", "line": 6, "name": "wrong", "result": "failed", "message": null});
    let unreached = json!({"policies": [], "branches": []});
    assert_eq!(report, json!({"passed": 0, "failed": 1, "invalid": 0, "cases": [case], "unreached": unreached}));
}
