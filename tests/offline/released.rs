//! The stored objects and the policies of the last release still work.

use pilotage_tests::fixtures::required_test_data;

use crate::*;

#[test]
#[ignore = "needs test data ../released/stored.json"]
fn a_released_hubs_objects_give_the_plan_that_they_store() {
    let stored = required_test_data("../released/stored.json");
    let objects: Value = serde_json::from_slice(&std::fs::read(&stored).unwrap()).unwrap();
    let of_kind = |kind: &'static str| items(&objects["items"]).iter().filter(move |it| it["kind"] == kind);
    let planned = PlanOutput::of(&run(&["plan", "-o", "json", "-f", stored.to_str().unwrap()], ""));
    planned.assert_chosen(&names_in(&of_kind("GatewayPlacement").next().unwrap()["spec"]["clusters"]));
    assert_eq!(of_kind("Delivery").count(), 2);
    for delivery in of_kind("Delivery").map(|delivery| &delivery["spec"]) {
        assert_eq!(planned.objects(text(&delivery["cluster"]))[0], delivery["objects"][0]);
    }
}

#[test]
#[ignore = "needs test data ../released/policies"]
fn the_released_librarys_tests_pass() {
    let library = required_test_data("../released/policies");
    let ran = run(&["test", "-o", "json", library.to_str().unwrap()], "");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.code, &report["passed"]), (0, &json!(40)), "{}", ran.stdout);
}
