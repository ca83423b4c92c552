//! What the page shows after a wrong edit, in the files or in the playground.

use pilotage_tests::world::{has, items, text};
use serde_json::json;

use crate::browser::Browser;
use crate::served::{UiServer, gateway, policy, quickstart, read, stream, write};

const PLACED: &str = "[role=gridcell]:has(.mark)";

#[test]
fn a_saved_typo_keeps_the_last_placement_as_held() {
    let folder = quickstart();
    let good = read(&folder, "policies.yaml");
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&ui.url);
    page.click(".name");
    for (right, wrong, words) in [
        ("params.maxCost", "parms.maxCost", "parms"),
        ("int(cluster.labels.cost)", "int(cluster.labels.cots)", "cots"),
        ("spreadBy", "spredBy", "spredBy"),
        ("targetRefs", "targetRef", "targetRef"),
        ("maxCost: 50", "maxCost: 5", "minClusters"),
    ] {
        page.until_labels(PLACED, &["default/web on eu-2: Chosen", "default/web on us-1: Chosen"]);
        write(&folder, "policies.yaml", &good.replacen(right, wrong, 1));
        page.until_text("#gateway .problem", words);
        page.until_labels(PLACED, &["default/web on eu-2: Held", "default/web on us-1: Held"]);
        page.until_text("#placed", "on 2 of 5");
        page.until_labels("#summary > .message", &[]);
        page.screenshot("held");
        write(&folder, "policies.yaml", &good);
    }

    // A hold outlasts further edits, and a sound edit is planned from the files alone, so nothing drains.
    write(&folder, "policies.yaml", &good.replace("spreadBy", "spredBy"));
    page.until_text("#gateway .problem", "spredBy");
    write(&folder, "policies.yaml", &good.replace("spreadBy", "spreadBi"));
    page.until_text("#gateway .problem", "spreadBi");
    page.until_labels(PLACED, &["default/web on eu-2: Held", "default/web on us-1: Held"]);
    write(&folder, "policies.yaml", &good.replace("-double", "double"));
    page.until_labels(PLACED, &["default/web on eu-1: Chosen", "default/web on us-1: Chosen"]);
    page.assert_clean_console();
}

#[test]
fn an_edit_is_blamed_only_for_the_holds_that_it_causes() {
    let folder = quickstart();
    let mut broken = policy("api", json!({"cel": {"filter": "cluster.labels.absent == 'a'"}}));
    write(&folder, "api.yaml", &stream([gateway("api", "env=prod"), broken.clone()]));
    let ui = UiServer::on(&folder, &[]);

    // The text has a transform of every gateway, so the held one is planned again too.
    let edited = read(&folder, "policies.yaml").replace("nlb", "alb").replace("count: 2", "count: 3");
    let trial = ui.trial(&edited);
    assert!(has(&trial, &json!({"changed": 1, "held": 0, "problems": []})), "{trial}");
    assert_eq!(items(&trial["gateways"]).len(), 1, "{trial}");

    // An edit of the failing policy itself leaves its gateway held.
    broken["spec"]["count"] = json!(1);
    for (yaml, held) in [(edited.replace("params.", "parms."), "default/web"), (broken.to_string(), "default/api")] {
        let trial = ui.trial(&yaml);
        assert!(has(&trial, &json!({"held": 1, "gateways": [{"id": held, "held": true}]})), "{trial}");
    }
}

#[test]
fn broken_yaml_gets_a_caret_and_names_the_gateways_that_stay() {
    let folder = quickstart();
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&format!("{}&view=playground&edit=PlacementPolicy/default/cheapest-per-region", ui.url));
    page.until_text("#verdict", "Nothing would change");
    page.retype("count: 2", "count: 2: 3");
    page.until_text("#outcome .problem pre", "count: 2: 3");
    let excerpt = page.until_text("#outcome .problem pre", "^");
    let (code, caret) = excerpt.split_once('\n').unwrap();
    assert_eq!(code.rfind(':'), caret.find('^'), "{excerpt}");
    page.until_text(".faulty", "count: 2: 3");
    assert!(page.until_text(".move", "default/web").contains("stays on eu-2, us-1"));
    page.screenshot("unreadable");
    page.assert_clean_console();

    for yaml in ["a: 'é", "kind: [", "é:\u{a0}1\nb: 2", "a: 1\r\n\tb: 2\r\n", "{\"a\": }\n{\"b\": 1}", "a: \0", "a: *b"]
    {
        let problem = ui.trial(yaml)["problems"][0].take();
        assert!(text(&problem["message"]).ends_with('^'), "{problem}");
        assert!((1..=yaml.lines().count() as u64).contains(&problem["line"].as_u64().unwrap()), "{problem}");
    }
}

#[test]
fn the_playground_shows_the_stages_of_an_edit() {
    let folder = quickstart();
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&format!("{}&view=playground&edit=Gateway/default/web", ui.url));
    page.retype("port: 80", "port: 8080");
    let stages = page.until_text(".planned p", "us-1");
    assert!(stages.lines().count() == 2 && stages.starts_with("Stage 1: eu-2"), "{stages}");
    page.screenshot("stages");
}

#[test]
fn the_playground_shows_a_gateway_that_follows_the_edited_one() {
    let folder = quickstart();
    let follower = policy("zoo", json!({"cel": {"filter": "'web' in cluster.gateways"}}));
    write(&folder, "follower.yaml", &stream([gateway("zoo", "env"), follower]));
    let ui = UiServer::on(&folder, &[]);
    let mut edited = policy("web", json!({"cel": {"filter": "cluster.name == 'eu-1'"}}));
    edited["metadata"]["name"] = json!("cheapest-per-region");
    let trial = ui.trial(&edited.to_string());
    let moved: Vec<&str> = items(&trial["gateways"]).iter().map(|gateway| text(&gateway["id"])).collect();
    assert_eq!(moved, ["default/web", "default/zoo"]);
}
