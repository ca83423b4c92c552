//! The page shows a real hub's rollouts and history.

use pilotage_crds::Kind;
use pilotage_tests::world::{Cluster, Tenant, World, eventually, has, items, text};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::served::UiServer;

const LONG_NAME: &str = "us-east-virginia-payments-production-blue";
const MARKUP: &str = "<b id=injected>";

/// Reports in place of the agents whatever each cluster has been given, until the GatewayPlacement has this status.
fn serve_until(shop: &Tenant, clusters: &[Cluster], status: Value) -> Value {
    let serve = || {
        for (n, cluster) in (1..).zip(clusters) {
            let delivery = cluster.delivery("web");
            if delivery.is_object() && delivery["status"]["observedGeneration"] != delivery["metadata"]["generation"] {
                cluster.report_served("web", &[&format!("192.0.2.{n}")]);
            }
        }
        shop.get(Kind::GatewayPlacement, "web")["status"].take()
    };
    eventually(serve, |seen| has(seen, &status))
}

/// Takes pictures of a wide window and two narrow ones, none of which may scroll sideways.
fn photograph(page: &Browser, name: &str) {
    for (width, height) in [(700, 900), (390, 900), (1280, 900)] {
        page.resize(width, height);
        assert_eq!(page.eval("html, #gateway", "all.filter(it => it.scrollWidth > it.clientWidth).length"), 0);
        let address_lines = page.eval(".endpoint code", "Math.max(...all.map(it => Math.round(it.offsetHeight / 18)))");
        assert_eq!(address_lines, 1);
        page.screenshot(&format!("{name}-{width}"));
    }
}

#[test]
fn page_shows_a_rollouts_stage_its_wait_its_failure_and_the_history() {
    let world = Box::leak(Box::new(World::start(0)));
    let shop = world.tenant("shop");
    let clusters = [("eu-1", "ring=canary,cost=10"), ("eu-2", "cost=20"), (LONG_NAME, "cost=30"), ("us-2", "cost=40")]
        .map(|(name, labels)| shop.cluster(name, labels));
    shop.zone(json!({"ttl": 1}));
    shop.policy(Kind::PlacementPolicy, "web", json!({"cel": {"score": "-double(cluster.labels.cost)"}, "count": 3}));
    let canary = json!({"clusterSelector": {"matchLabels": {"ring": "canary"}}, "approval": true});
    shop.policy(Kind::RolloutPolicy, "web", json!({"stages": [canary, {}]}));
    shop.gateway("web", "cost");
    let old = serve_until(&shop, &clusters, json!({"programmed": "3/3"}))["clusters"][0]["revision"].take();

    let ui = UiServer::start(&mut shop.pilotage_command("ui"));
    let page = Browser::open(&format!("{}&gateway=shop/web", ui.url));
    page.until_text(".revision", text(&old));
    page.until_text(".revision", "in DNS");
    let with_listener = |name: &str| json!({"listeners": [shop.http("web"), shop.http(name)]});
    let trial = ui.trial(
        &shop
            .manifest(
                Kind::Gateway,
                "web",
                json!({
                    "metadata": {"annotations": {"kuadrant.io/placement": "cost"}},
                    "spec": {"gatewayClassName": "pilotage", "listeners": with_listener("api")["listeners"]},
                }),
            )
            .to_string(),
    );
    let stages = items(&trial["gateways"][0]["stages"]);
    assert!(stages.len() == 2 && text(&stages[0]).contains("eu-1"), "{trial}");

    shop.gateway_with("web", "cost", with_listener("api"));
    let status = serve_until(&shop, &clusters, json!({"rollout": {"step": "AwaitingApproval"}}));
    let state = text(&status["clusters"][1]["state"]);
    page.until_labels(".name", &[&format!("shop/web: {state}, rollout: awaiting approval in stage 1 of 2")]);
    let behind = |name: &str| format!("shop/web on {name}: {state}, behind");
    page.until_labels(".cell.behind", &[&behind("eu-2"), &behind(LONG_NAME)]);
    let card = page.until_text(".rollout", "Awaiting approval");
    let rollout = &status["rollout"];
    for words in ["1 of 2: eu-1", text(&rollout["cause"]), text(&rollout["waiting"]["message"])] {
        assert!(!words.is_empty() && card.contains(words), "no {words} in {card}");
    }
    let new = text(&status["clusters"][0]["revision"]);
    assert!(page.until_text(".verdict:not(.behind) .revision", new) != text(&old) && new != old);
    assert!(page.until_text(".verdict.behind .revision", text(&old)).contains("behind"));
    photograph(&page, "approval");
    page.click("#only-troubled");
    page.click("#states [data-key='Rolling out']");
    page.until_text("#count", "1 gateway, 3 of 4 clusters");
    page.click("#states [data-key='Rolling out']");
    page.click("#only-troubled");

    // The command that the page gives is the one that ends the wait.
    let promote = page.until_text(".command code", "promote");
    shop.in_namespace("").pilotage(promote.lines().next().unwrap().strip_prefix("pilotage ").unwrap()).ok();
    serve_until(&shop, &clusters, json!({"rollout": {"step": "Complete"}, "programmed": "3/3"}));
    page.until_labels(".name", &["shop/web: Programmed"]);
    page.until_labels(".behind, .rollout", &[]);

    shop.label(Kind::Secret, "eu-2", "cost", "99");
    serve_until(&shop, &clusters, json!({"clusters": [{"name": "us-2", "state": "Programmed"}]}));
    page.until_text("#history", "eu-2's label cost went from \"20\" to \"99\"");
    shop.until_placed("web", &format!("eu-1 us-2 {LONG_NAME}"));

    // The page shows only the latest entries, so those of the move must not come after those of the next edit.
    clusters[1].until_withdrawn("web");

    // The canary refuses the next edit, in words that must stay text.
    let accepted = clusters[0].delivery("web")["spec"]["revision"].take();
    let mut spec = with_listener("api");
    spec["listeners"][1]["port"] = json!(1);
    shop.gateway_with("web", "cost", spec);
    let delivery = eventually(|| clusters[0].delivery("web"), |delivery| delivery["spec"]["revision"] != accepted);
    let generation = &delivery["metadata"]["generation"];
    let refusal = json!({
        "type": "Applied", "status": "False", "reason": "Invalid", "message": format!("port 1 is refused {MARKUP}"),
        "observedGeneration": generation, "lastTransitionTime": "2030-01-01T00:00:00Z",
    });
    let report = json!({"observedGeneration": generation, "conditions": [refusal]});
    clusters[0].mailbox.set_status(Kind::Delivery, &clusters[0].delivery_name("web"), report);
    eventually(|| clusters[0].delivery("web"), |delivery| delivery["spec"]["revision"] == accepted);
    serve_until(
        &shop,
        &clusters,
        json!({"rollout": {"step": "Failed"}, "clusters": [{"name": "eu-1", "dns": "Published"}]}),
    );
    page.until_labels(".name", &["shop/web: Held, rollout: failed in stage 1 of 2"]);
    let card = page.until_text(".rollout", MARKUP);
    assert!(card.contains("To try again\npilotage rollout promote -n shop web"), "{card}");
    assert_eq!(page.until_text("#summary", MARKUP).matches(MARKUP).count(), 1);
    page.until_text("#history", MARKUP);
    assert_eq!(page.eval("#injected", "all.length"), 0);
    photograph(&page, "failed");
    page.until_text("#history code", "→ 1");
    page.eval("#history", "all[0].scrollIntoView()");
    page.screenshot("history");
    page.assert_clean_console();
}
