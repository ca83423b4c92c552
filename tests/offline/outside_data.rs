//! Runs other projects' manifests and test cases through the planner.

use std::path::{Path, PathBuf};

use pilotage_model::Selector;
use pilotage_tests::fixtures::required_test_data;

use crate::*;

fn rows(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(required_test_data(name)).expect("the file is readable");
    serde_json::from_str(&text).expect("the file is a JSON list")
}

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).expect("the folder is readable").flatten().map(|entry| entry.path());
    let files = paths.flat_map(|path| if path.is_dir() { yaml_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")).collect()
}

/// Whether every field of `part` is in `whole`, which may have defaults too.
fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(_)) => part.iter().all(|(key, value)| is_within(value, &whole[key])),
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}

#[test]
#[ignore = "needs test data gateway-api/examples and test data mgc"]
fn every_example_gateway_is_delivered_with_all_its_fields() {
    let (examples, mgc) = (required_test_data("gateway-api/examples"), required_test_data("mgc"));
    let mut checked = 0;
    for path in [yaml_files(&examples), yaml_files(&mgc)].concat() {
        let file = std::fs::read_to_string(&path).unwrap().replace("$MYAPP_HOST", "app.example.com");
        let documents: Vec<Value> = serde_saphyr::from_multiple(&file).unwrap();
        for original in documents.iter().filter(|document| document["kind"] == "Gateway") {
            let namespace = original["metadata"]["namespace"].as_str().unwrap_or("default");
            let pilotage_object =
                [cluster("a", "type=test"), placement("")].map(|object| object.in_namespace(namespace));
            let class = class(json!({}))[0].clone().with("spec/parametersRef", Value::Null);
            let class = class.with("metadata/name", original["spec"]["gatewayClassName"].clone());
            let input = format!("{file}\n---\n{}\n---\n{}\n---\n{class}\n", pilotage_object[0], pilotage_object[1]);
            let planned = PlanOutput::of(&run(&["plan", "-o", "json", "-f", "-"], &input));
            let context = format!("{}:\n{}", path.display(), planned.problems());
            assert_eq!(planned.code, 0, "{context}");

            let mut expected = original.clone().with("spec/gatewayClassName", "istio");
            expected["apiVersion"] = json!("gateway.networking.k8s.io/v1");
            if let Some(annotations) = expected.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut) {
                annotations.remove(names::PLACEMENT_ALIAS);
            }
            let gateway = named(&planned.json["gateways"], text(&original["metadata"]["name"]));
            let delivered = &gateway["clusters"][0]["objects"][0];
            assert!(is_within(&expected, delivered), "{context}{expected}\n{delivered}");
            checked += 1;
        }
    }
    assert_eq!(checked, 36);
}

#[test]
#[ignore = "needs test data gateway-api/invalid-examples"]
fn every_invalid_example_is_refused() {
    let folder = required_test_data("gateway-api/invalid-examples");
    let files = yaml_files(&folder);
    assert_eq!(files.len(), 8);
    for path in files {
        let objects = [cluster("a", ""), placement("")];
        plan_with(&objects, &["-n", "shop", "-f", path.to_str().unwrap()]).assert_held(&[], ": spec.");
    }
}

#[test]
#[ignore = "needs test data label-selector.json"]
fn selectors_mean_what_they_do_to_kubernetes() {
    let rows = rows("label-selector.json");
    assert_eq!(rows.len(), 183);
    let namespace = |index: usize| format!("t-{index:03}");
    let objects = rows.iter().enumerate().flat_map(|(index, row)| {
        let labels = row["labels"].as_object().into_iter().flatten();
        let cluster = labels.fold(cluster("a", ""), |cluster, (key, value)| cluster.label(key, text(value)));
        [cluster, gateway_selecting(text(&row["selector"]))].map(|object| object.in_namespace(&namespace(index)))
    });
    let planned = plan(&objects.collect::<Vec<_>>());
    for (index, row) in rows.iter().enumerate() {
        let (gateway, selector) = (&planned.json["gateways"][index], text(&row["selector"]));
        let parsed = selector.parse::<Selector>();
        assert_eq!(row["valid"], parsed.is_ok(), "{row}");
        let is_held = parsed.is_err() || selector.trim().is_empty();
        assert_eq!(gateway["held"], is_held, "{row}");
        let Some(matches) = row["matches"].as_bool() else { continue };
        assert_eq!(parsed.unwrap().matches(&serde_json::from_value(row["labels"].clone()).unwrap()), matches, "{row}");
        assert_eq!(!items(&gateway["clusters"]).is_empty(), matches && !is_held, "{row}");
    }
}

#[test]
#[ignore = "needs test data placement-cases.json"]
fn other_schedulers_cases_get_the_same_answers() {
    let rows = rows("placement-cases.json");
    assert_eq!(rows.len(), 27);
    for row in &rows {
        let (rule, name) = (&row["rule"], &row["name"]);
        let strings = |key: &str| items(&row[key]).iter().map(text).collect::<Vec<_>>();
        let clusters = items(&row["clusters"]).iter().map(|it| {
            let taint = |it: &Value| format!("{}={}:{},", text(&it["key"]), text(&it["value"]), text(&it["effect"]));
            let cluster = cluster(text(&it["name"]), "").with("metadata/labels", it["labels"].clone());
            let taints: String = items(&it["taints"]).iter().map(taint).collect();
            cluster.label(names::CLUSTER, "true").annotate(names::TAINTS, &taints)
        });
        let gateway = rule["selector"].as_str().map_or_else(gateway, gateway_selecting).placed_on(&strings("previous"));
        let mut policy = placement("minClusters: 0").with("spec/cel/filter", rule["cel"].clone());
        for key in ["count", "spreadBy", "tolerations"] {
            policy["spec"][key] = rule[key].clone();
        }
        let planned = plan(&clusters.chain([gateway, policy]).collect::<Vec<_>>());
        assert_eq!(planned.code, i32::from(row["invalidRule"] == true), "{name}: {}", planned.problems());
        let chosen = planned.clusters();
        if row["expected"].is_array() {
            let mut expected = strings("expected");
            expected.sort_unstable();
            assert_eq!(chosen, expected, "{name}");
        } else {
            assert_eq!(row["expectedCount"], chosen.len(), "{name}");
        }
        assert!(row["subsetOf"].is_null() || chosen.iter().all(|it| strings("subsetOf").contains(it)), "{name}");
        assert!(strings("mustInclude").iter().all(|it| chosen.contains(it)), "{name}");
        let value = |cluster: &&str| text(&named(&row["clusters"], cluster)["labels"][text(&rule["spreadBy"])]);
        let distinct = chosen.iter().map(value).collect::<std::collections::BTreeSet<_>>().len();
        assert!(row["expectedDistinct"].is_null() || row["expectedDistinct"] == distinct, "{name}");
    }
}

/// Puts each document into a Gateway as `spec.document`, and returns that Gateway's `spec` after its policy has run. A
/// held gateway gives `None`.
fn patched(cases: impl Iterator<Item = (Value, Value)>) -> Vec<Option<Value>> {
    let objects = cases.enumerate().flat_map(|(index, (document, policy))| {
        let tenant = [cluster("a", ""), placement(""), gateway().with("spec/document", document), policy];
        tenant.map(|object| object.in_namespace(&format!("t-{index:03}")))
    });
    let planned = plan(&objects.collect::<Vec<_>>());
    let spec = |gateway: &Value| gateway.pointer("/clusters/0/objects/0/spec").cloned();
    items(&planned.json["gateways"]).iter().inspect(|it| assert_eq!(it["held"], spec(it).is_none())).map(spec).collect()
}

#[test]
#[ignore = "needs test data json-patch/tests.json and test data json-patch/spec_tests.json"]
fn the_json_patch_suite_passes() {
    let (tests, spec) = (rows("json-patch/tests.json"), rows("json-patch/spec_tests.json"));
    let rows: Vec<_> = tests.iter().chain(&spec).filter(|row| row["disabled"] != true).collect();
    let results = patched(rows.iter().map(|row| {
        let mut patch = row["patch"].clone();
        let fields = patch.as_array_mut().unwrap().iter_mut().flat_map(|it| it.as_object_mut().unwrap());
        for (_, pointer) in fields.filter(|(key, _)| ["path", "from"].contains(&key.as_str())) {
            // A malformed pointer must stay malformed.
            if let Some(valid) = pointer.as_str().filter(|it| it.is_empty() || it.starts_with('/')) {
                *pointer = json!(format!("/spec/document{valid}"));
            }
        }
        (row["doc"].clone(), transform("t", "").with("spec/jsonPatch", patch))
    }));
    assert_eq!(results.len(), 108);
    for (row, spec) in rows.iter().zip(results) {
        assert_eq!(spec.as_ref().map(|spec| &spec["document"]), row.get("expected"), "{row}");
    }
}

#[test]
#[ignore = "needs test data json-patch/merge-patch-rfc7386.json"]
fn the_merge_patch_examples_pass() {
    let rows = rows("json-patch/merge-patch-rfc7386.json");
    let policy = |row: &Value| transform("t", "").with("spec/mergePatch/spec/document", row["patch"].clone());
    let results = patched(rows.iter().map(|row| (row["original"].clone(), policy(row))));
    assert_eq!(results.len(), 15);
    for (row, spec) in rows.iter().zip(results) {
        // The document is a field here, so a null patch removes it. The missing field reads as null, which the RFC
        // expects.
        assert_eq!(spec.unwrap()["document"], row["result"], "{row}");
    }
}
