//! The page says what is wrong with a gateway, and why a cluster is left out.

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{command, has, run};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::served::{UiServer, gateway, policy, quickstart, read, stream, write, zone};

const TOO_DEAR: &str = "the filter is false: the PlacementPolicy cheapest-per-region needs \
                        `int(cluster.labels.cost) <= params.maxCost`, but cluster.labels.cost is \"90\" and params.maxCost is 50";

fn with_host(name: &str, host: &str) -> Value {
    let mut gateway = gateway(name, "env=prod");
    gateway["spec"]["listeners"][0]["hostname"] = json!(host);
    gateway
}

#[test]
fn a_filter_names_its_policy_its_false_term_and_the_values() {
    let folder = quickstart();
    let explained = run(command(pilotage()).args(["explain", "web", "-f", "."]).current_dir(&folder), "").ok();
    assert!(explained.contains(TOO_DEAR), "{explained}");

    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&format!("{}&gateway=default/web&cluster=default/us-2", ui.url));
    page.until_text(".asked", TOO_DEAR);
    page.click("[aria-label^='default/web on eu-2']");
    let outranked = page.until_text(".path .verdict", "eu-1");
    let outranked = outranked.lines().find(|line| line.starts_with("eu-1")).unwrap();
    assert!(outranked.contains("-30") && (outranked.contains("eu-2") || outranked.contains("us-1")), "{outranked}");

    let trial = ui.trial(&read(&folder, "policies.yaml").replace("maxCost: 50", "maxCost: 22"));
    let why = trial["gateways"][0]["clusters"][0]["why"].to_string();
    assert!(why.contains("params.maxCost is 22"), "{trial}");
}

#[test]
fn explaining_takes_nothing_from_the_budget_of_the_decision() {
    let folder = quickstart();
    let plan = |budget: u64, flags: &[&str]| {
        let mut plan = command(pilotage());
        plan.args(["plan", "-ojson", "-f", ".", &format!("--cel-decision-budget={budget}")]).args(flags);
        run(plan.current_dir(&folder), "").json()["gateways"][0].take()
    };
    let (mut too_little, mut enough) = (1, 1 << 20);
    while too_little + 1 < enough {
        let middle = u64::midpoint(too_little, enough);
        *(if plan(middle, &[])["held"] == true { &mut too_little } else { &mut enough }) = middle;
    }
    let mut explained = plan(enough, &["--explain"]);
    let rejected = explained.as_object_mut().unwrap().remove("rejected").unwrap();
    assert!(has(&rejected, &json!([{"name": "us-2", "reason": "Filter"}])), "{rejected}");
    assert_eq!(explained, plan(enough, &[]));
    assert_eq!(explained["held"], false);
}

#[test]
fn the_gateway_that_loses_a_host_says_who_has_it() {
    let folder = quickstart();
    write(&folder, "more.yaml", &stream([zone(), with_host("zz-late", "shop.example.com")]));
    let ui = UiServer::on(&folder, &["--address=eu-2=192.0.2.2"]);
    let page = Browser::open(&format!("{}&gateway=default/zz-late", ui.url));
    let dns = page.until_text("#listeners", "the Gateway web has shop.example.com");
    assert!(!dns.contains("no cluster has an address"), "{dns}");
}

#[test]
fn the_filters_find_every_gateway_in_trouble() {
    let folder = quickstart();
    let mut check = policy("bad-check", json!({"cel": {"weight": "nonsense"}}));
    check["kind"] = json!("DNSHealthCheck");
    let objects = [
        zone(),
        with_host("bad-check", "checked.example.com"),
        check,
        gateway("held", "env=prod"),
        policy("held", json!({"cel": {"filter": "nonsense"}})),
        gateway("short", "env=test"),
        policy("short", json!({"count": 2})),
        with_host("zz-late", "shop.example.com"),
    ];
    write(&folder, "more.yaml", &stream(objects));
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&ui.url);
    page.until_text("#count", "5 gateways");
    page.click("#only-troubled");
    page.until_labels(
        ".name",
        &["default/bad-check: Chosen", "default/held: Held", "default/short: Chosen", "default/zz-late: Chosen"],
    );
    page.click("[aria-label^='default/short:']");
    page.until_text("#summary", "its count is 2, and it would go to 1 cluster");
    page.screenshot("attention");

    page.click("#only-troubled");
    page.click("#states [data-key=Held]");
    page.until_labels(".name", &["default/held: Held"]);
    page.assert_clean_console();
}
