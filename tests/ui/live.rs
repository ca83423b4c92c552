//! The page of `pilotage ui`, when it follows a real hub.

use pilotage_crds::Kind;
use pilotage_tests::world::{World, eventually, has};
use reqwest::Method;
use serde_json::json;

use crate::browser::Browser;
use crate::served::{UiServer, answer};

/// The clusters have no agents, so the test reports in their place.
#[test]
fn page_follows_the_hub_and_writes_nothing() {
    let world = Box::leak(Box::new(World::start(0)));
    let shop = world.tenant("shop");
    let costs = [
        ("ap-1", 45),
        ("ap-2", 40),
        ("eu-1", 30),
        ("eu-2", 20),
        ("eu-3", 60),
        ("sa-1", 55),
        ("us-1", 25),
        ("us-2", 90),
    ];
    let clusters = costs.map(|(name, cost)| shop.cluster(name, &format!("region={},cost={cost}", &name[..2])));
    let serve = |gateway: &str, names: &str| {
        for (n, cluster) in (1..).zip(&clusters).filter(|(_, cluster)| names.contains(&cluster.name)) {
            cluster.report_served(gateway, &[&format!("192.0.2.{n}")]);
        }
    };
    shop.zone(json!({}));
    let ui = UiServer::start(&mut shop.pilotage_command("ui"));
    let page = Browser::open(&ui.url);
    page.until_text("#no-rows", "There is no gateway here yet");
    page.until_text("#source", "Live");

    let cells = |gateway: &str, states: &[(&str, &str)]| {
        let labels: Vec<_> = states.iter().map(|(name, state)| format!("shop/{gateway} on {name}: {state}")).collect();
        let selector = format!("[aria-label^='shop/{gateway} on']:has(.mark)");
        page.until_labels(&selector, &labels.iter().map(String::as_str).collect::<Vec<_>>());
    };
    let cel = json!({"filter": "int(cluster.labels.cost) <= 50", "score": "-double(cluster.labels.cost)"});
    let policy = json!({"targetRefs": [{"name": "web"}], "cel": cel, "count": 2, "spreadBy": "region"});
    let policy = shop.policy(Kind::PlacementPolicy, "cheapest", policy);
    shop.gateway("web", "region in (eu, us)");
    cells("web", &[("eu-2", "Pending"), ("us-1", "Pending")]);
    page.click(".name");
    serve("web", "eu-2 us-1");
    cells("web", &[("eu-2", "Programmed"), ("us-1", "Programmed")]);
    page.until_text("#gateway", "· published");
    assert!(page.until_text(".endpoint", "192.0.2.7").contains("50%"));

    for (name, selector, serving) in [
        ("admin", "name=eu-1", "eu-1"),
        ("api", "region", "ap-1 ap-2 eu-1 eu-2 eu-3 sa-1 us-1 us-2"),
        ("checkout", "region=us", "us-1 us-2"),
        ("images", "region in (ap, sa, us)", "ap-1 ap-2 us-1 us-2"),
        ("login", "region=eu", "eu-1 eu-2 eu-3"),
        ("search", "name in (ap-2, eu-1, us-1)", "ap-2 eu-1 us-1"),
    ] {
        shop.gateway(name, selector);
        serve(name, serving);
    }
    shop.gateway("checkout", "name in (eu-3, us-1)");
    cells("checkout", &[("eu-3", "Pending"), ("us-1", "Programmed"), ("us-2", "Draining")]);
    shop.policy(
        Kind::TransformPolicy,
        "login",
        json!({"cel": {"mergePatch": "{'metadata': {'labels': {'a': cluster.labels.tier}}}"}}),
    );
    cells("login", &[("eu-1", "Held"), ("eu-2", "Held"), ("eu-3", "Held")]);
    shop.gateway_with(
        "search",
        "name in (ap-2, eu-1, us-1)",
        json!({"listeners": [shop.http("search"), shop.http("find")]}),
    );
    page.until_text("[aria-label^='shop/search:'] .tag", "↻ 1/");
    page.resize(1200, 900);
    page.screenshot("live");

    page.click("[aria-label='Try an edit of shop/cheapest']");
    page.until_text("#verdict", "Nothing would change");
    page.retype("count: 2", "count: 3");
    page.until_text("#verdict", "1 gateway would change");
    page.until_text(".move", "eu-1 score -30");
    assert_eq!(shop.get(Kind::PlacementPolicy, "cheapest")["spec"], policy["spec"]);
    page.click("#to-fleet");

    // The hub's status shows a lost host and a count that is not met, although every cluster serves these gateways.
    shop.gateway_with("copy", "name=eu-1", json!({"listeners": [shop.http("web")]}));
    serve("copy", "eu-1");
    shop.policy(Kind::PlacementPolicy, "admin", json!({"count": 2}));
    page.click("#only-troubled");
    let troubled = "shop/admin\nshop/checkout\nshop/copy\nshop/images\nshop/login";
    assert!(!page.until_text(".name .text", troubled).contains("shop/web"));
    page.click("[aria-label^='shop/copy:']");
    page.until_text("#listeners", "the Gateway web has web.shop.test");
    page.click("#only-troubled");
    shop.delete(Kind::Gateway, "copy");
    page.click("[aria-label^='shop/web:']");
    page.until_text("#count", "7 gateways");

    // An edit that reaches every gateway is not blamed for the one that is held without it.
    let idle = json!({"spec": {"targetSelector": {}, "mergePatch": {}}});
    let trial = ui.trial(&shop.manifest(Kind::TransformPolicy, "idle", idle).to_string());
    assert!(has(&trial, &json!({"held": 0, "problems": []})), "{trial}");

    // A tenant sees no more than its role allows, and still gets the hub's states.
    shop.apply(Kind::ServiceAccount, "viewer", json!({}));
    let kinds = "gateways,secrets,placementpolicies,transformpolicies,certificatepolicies,dnshealthchecks,plugins,\
                 gatewayplacements,managedzones,dnsrecords,rolloutpolicies";
    shop.kubectl(&format!("create role viewer --verb=get,list,watch --resource={kinds}"), "").ok();
    shop.kubectl("create rolebinding viewer --role=viewer --serviceaccount=shop:viewer", "").ok();
    let viewer = shop.as_account("viewer");
    eventually(|| viewer.kubectl("auth can-i list gateways", "").out, |answer| answer == "yes\n");
    world.tenant("other").gateway("hidden", "");
    world.admin().cluster("shared", "region=eu,cost=99");
    shop.label(Kind::Namespace, "shop", "pilotage.dev/tenant", "true");
    shop.until_has(
        Kind::GatewayPlacement,
        "web",
        json!({"status": {"rejected": [{"name": "shared", "reason": "Filter"}]}}),
    );
    page.until_text(".cluster", "shared");
    let limited = UiServer::start(&mut viewer.pilotage_command("ui"));
    let fleet = limited.get("/api/fleet");
    assert!(has(&fleet, &json!({"gateways": [{"id": "shop/web", "state": "Programmed"}]})), "{fleet}");
    assert!(!fleet.to_string().contains("hidden"), "{fleet}");
    let path = limited.get("/api/gateway?id=shop/web");
    assert!(
        has(&path, &json!({"clusters": [{"name": "us-1", "placed": true}, {"name": "shared", "group": "Filter"}]})),
        "{path}"
    );
    let (status, why) = answer(limited.request(Method::POST, "/api/trial"));
    assert!(status == 422 && why.contains("You cannot read"), "{status} {why}");
    drop(limited);

    world.kill("hub-apiserver");
    page.until_text("#notice", "This is the last good state");
    page.until_text("#count", "7 gateways");
    world.ensure_running("hub-apiserver");
    page.until_text("#source", "Live");
    shop.delete(Kind::Gateway, "admin");
    page.until_text("#count", "6 gateways");
    page.assert_clean_console();
}
