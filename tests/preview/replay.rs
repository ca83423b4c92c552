//! `snapshot`, `explain --inputs`, `--now` and `schema`, on files.

use pilotage_tests::world::{Certificate, items};
use serde_json::{Value, json};

use crate::*;

const NOON: &str = "2030-01-01T12:00:00Z";

/// The starter, with a policy that wants `eu-1` in the morning and `us-1` from noon on.
fn by_the_hour() -> TestDir {
    let dir = TestDir::new();
    let filter = r#"cel: {filter: "cluster.name == (now.getHours() < 12 ? 'eu-1' : 'us-1')"}"#;
    dir.write(
        "new/policies.yaml",
        ours("PlacementPolicy", "hours", &format!("targetRefs: [{{name: web}}], tick: 1h, {filter}")),
    );
    dir
}

fn chosen(output: CommandOutput) -> Value {
    items(&output.json()["gateways"][0]["clusters"]).iter().map(|cluster| cluster["name"].clone()).collect()
}

#[test]
fn the_time_can_be_supposed_and_a_snapshot_keeps_it() {
    let dir = by_the_hour();
    assert_eq!(chosen(dir.run("plan -f new -o json --now 2030-01-01T11:59:59Z")), json!(["eu-1"]));
    dir.write("noon.yaml", dir.run(&format!("snapshot web -f new --now {NOON}")).ok());
    let plan = |input: &str| dir.run(&format!("plan --explain -o json {input}")).ok();
    assert_eq!(plan("-f noon.yaml"), plan(&format!("-f new --now {NOON}")));
    assert_eq!(chosen(dir.run("plan -f noon.yaml -o json")), json!(["us-1"]));
    assert_eq!(chosen(dir.run("plan -f noon.yaml -o json --now 2030-01-02T00:00:00Z")), json!(["eu-1"]));
    dir.run("explain web -f noon.yaml --inputs").ends(0, NOON);
    dir.run("plan -f new --now teatime").ends(2, "--now");
}

#[test]
fn a_surprise_becomes_a_test_that_fails_until_the_policy_is_mended() {
    let dir = by_the_hour();
    let snapshot = |flags: &str| dir.run(&format!("snapshot web -f new --now {NOON} --as-test{flags}"));
    dir.write("was.test.yaml", snapshot("").ok()).run("test was.test.yaml").ends(0, "1 passed");
    dir.write("wanted.test.yaml", snapshot(" --expect eu-1").ok()).run("test wanted.test.yaml").ends(1, "+   - us-1");
    dir.edit("wanted.test.yaml", "< 12", "< 13").run("test wanted.test.yaml").ends(0, "1 passed");
    snapshot(" --expect eu-9").ends(2, "eu-9");
}

#[test]
fn a_snapshot_has_what_a_certificate_says_and_no_key() {
    let dir = TestDir::new();
    let mut secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "tls"}});
    json_patch::merge(&mut secret, &Certificate::new("shop.example.com").secret);
    secret["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": secret.to_string()});
    dir.write("new/tls.json", secret.to_string());
    dir.edit("new/gateway.yaml", "protocol: HTTP", "protocol: HTTPS\n      tls: {certificateRefs: [{name: tls}]}");

    let snapshot = dir.run("snapshot web -f new").ok();
    let values = ["data", "stringData"].into_iter().filter_map(|field| secret[field]["tls.key"].as_str());
    assert_eq!(values.map(|key| snapshot.contains(&key[40..80])).collect::<Vec<_>>(), [false]);
    let plan = dir.write("snapshot.yaml", snapshot).run("plan -f snapshot.yaml -o json").json();
    assert_eq!(plan["gateways"][0]["listeners"][0]["certificate"]["dnsNames"], json!(["shop.example.com"]));
}

#[test]
fn a_test_run_names_the_branches_that_no_case_has_reached() {
    let dir = by_the_hour();
    let case = format!("{{name: noon, now: '{NOON}', expect: {{clusters: [us-1]}}}}");
    dir.write(
        "t.test.yaml",
        format!("apiVersion: test.pilotage.dev/v1\nkind: PolicyTest\nfiles: [new]\ncases: [{case}]\n"),
    );
    let unreached = dir.run("test t.test.yaml -o json").ends(0, "spec.cel.filter").json()["unreached"].take();
    assert!(items(&unreached["branches"]).len() == 1 && unreached.to_string().contains("eu-1"), "{unreached}");
}

#[test]
fn the_schema_is_strict_about_our_kinds_alone() {
    let dir = TestDir::empty();
    let spec = dir.run("schema placementpolicy").json()["properties"]["spec"].take();
    assert_eq!([&spec["additionalProperties"], &spec["properties"]["tick"]["type"]], [&json!(false), &json!("string")]);
    assert!(spec["properties"]["params"].get("additionalProperties").is_none());
    assert!(dir.run("schema PolicyTest").ok().contains("\"steps\""));
    let rules = dir.run("schema").json()["allOf"].take();
    assert!(rules[0].is_object() && items(&rules).iter().all(|rule| rule["if"]["required"] == json!(["kind"])));
    dir.run("schema PlacmentPolicy").ends(2, "did you mean \"PlacementPolicy\"");
}
