//! The page of `pilotage ui`, when it reads files.

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{command, has, items, run, text};
use serde_json::{Value, json};

use crate::browser::{Browser, CONTROL, END, ENTER, ESCAPE, LEFT, RIGHT, SHIFT, TAB};
use crate::served::{UiServer, cluster, gateway, quickstart, read, stream, write, zone};

const PLACED: &str = "[role=gridcell]:has(.mark)";
const ACTIVE: &str = "[data-active]";

#[test]
fn keyboard_leads_from_the_grid_to_reasons_and_dns() {
    let folder = quickstart();
    write(&folder, "zone.yaml", &zone().to_string());
    let ui = UiServer::on(&folder, &["--address=eu-2=192.0.2.2", "--address=us-1=192.0.2.3"]);
    let page = Browser::open(&ui.url);
    page.until_labels(PLACED, &["default/web on eu-2: Programmed", "default/web on us-1: Programmed"]);
    assert!(!text(&page.eval("*", "location.href")).contains(&ui.token));

    // The keys focus the first filter, and then pass three more controls and the one state button to reach the grid.
    page.press(&["/", TAB, TAB, TAB, TAB, TAB, RIGHT, ENTER]);
    page.until_labels(ACTIVE, &["default/web on eu-1: not placed"]);
    assert!(page.until_text(".asked", "eu-1").contains("Count"));
    let path = page.until_text("#gateway", "default/cheapest-per-region");
    for words in ["env=prod", "score -20", "env is test, not prod", "shop.example.com", "192.0.2.3", "50%"] {
        assert!(path.contains(words), "no {words} in {path}");
    }
    page.screenshot("path");
    page.resize(420, 800);
    assert_eq!(page.eval("html", "all[0].scrollWidth"), 420);
    page.screenshot("narrow");
    page.resize(1280, 720);
    page.press(&[ESCAPE]);
    page.until_labels("#gateway:not([hidden])", &[]);

    let background = || page.eval("body", "getComputedStyle(all[0]).backgroundColor");
    page.prefer("dark");
    let dark = background();
    page.click("#theme");
    page.until_text("#theme", "light");
    assert_ne!(background(), dark);

    // The page shows a saved file, and keeps its last good state while a file is broken.
    write(&folder, "more.yaml", &gateway("api", "env=test").to_string());
    page.until_text("#count", "2 gateways");
    write(&folder, "more.yaml", "kind: [");
    page.until_text("#notice", "more.yaml:");
    page.until_text("#count", "2 gateways");
    write(&folder, "more.yaml", "");
    page.until_text("#count", "1 gateway,");
    page.until_text("#source", "Files");
    page.assert_clean_console();

    page.go(&format!("{}/#token=wrong", ui.origin));
    page.until_text("#notice", "Open the address that pilotage ui printed");
    drop(ui);
    page.until_text("#notice", "Is it still running?");
}

#[test]
fn playground_shows_moves_and_errors_and_markup_stays_text() {
    const MARKUP: &str = "<img src=x onerror=alert(1)><b id=injected>";
    let folder = quickstart();
    let odd = [gateway(MARKUP, "env=prod"), gateway("odd", MARKUP), cluster(MARKUP, json!({"env": "prod"}))];
    write(&folder, "odd.yaml", &stream(odd));
    let saved = || read(&folder, "policies.yaml");
    let before = saved();
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&ui.url);
    let assert_text_only = || assert_eq!(page.eval("main img, #injected", "all.length"), 0);

    page.until_text(".name", MARKUP);
    page.click("#problems summary");
    page.until_text("#problems", &format!("Secret/default/{MARKUP}"));
    page.click(".name");
    page.until_text("#gateway .problem", MARKUP);
    page.until_text("#gateway h2", MARKUP);
    page.screenshot("markup");
    assert_text_only();

    page.click("[aria-label^='default/web:']");
    page.click("[aria-label='Try an edit of default/cheapest-per-region']");
    page.until_text("#verdict", "Nothing would change");
    page.retype("-double", "double");
    page.until_text("#verdict", "1 gateway would change");
    page.until_labels(".move .mark", &["Gains", "Loses"]);
    let moved = page.until_text(".move", "default/web");
    assert!(moved.contains("eu-1 score 30") && moved.contains("eu-2 count: 2 was reached"), "{moved}");
    page.screenshot("playground");

    page.retype("params.maxCost", "parms.maxCost");
    page.until_text("#verdict", "1 gateway would be held");
    let caret = page.until_text("#outcome .problem pre", "^");
    let (code, caret) = caret.split_once('\n').unwrap();
    assert_eq!(code.find("parms"), caret.find('^'), "{code}\n{caret}");
    page.until_text(".faulty", "parms.maxCost");
    assert_eq!(page.eval(".move [aria-label=Loses]", "all.length"), 0);
    page.screenshot("error");

    page.retype("parms.maxCost", MARKUP);
    page.until_text("#outcome .problem pre", "<img src=x");
    assert_text_only();

    page.click("#revert");
    page.until_text("#verdict", "Nothing would change");
    assert_eq!(saved(), before);
    page.go(&format!("{}/#view=playground&edit=new", ui.origin));
    page.retype(MARKUP, "web");
    page.until_text("#outcome .problem", "default/cheapest-per-region takes precedence");
    page.assert_clean_console();
}

#[test]
fn a_thousand_gateways_on_a_thousand_clusters_stay_usable() {
    let folder = tempfile::tempdir().unwrap();
    let clusters = (0..1000).map(|n| cluster(&format!("edge-{n:03}"), json!({"ring": (n % 50).to_string()})));
    let gateways = (0..1000).map(|n| gateway(&format!("site-{n:03}"), &format!("ring={}", n % 50)));
    write(&folder, "fleet.yaml", &stream(clusters.chain(gateways)));
    let ui = UiServer::on(&folder, &["--max-tenant-delivery-bytes=1Gi"]);
    let page = Browser::open(&ui.url);
    let assert_small = || assert!(page.eval("*", "all.length").as_u64() < Some(1500));
    page.until_text("#count", "1,000 gateways, 1,000 clusters");
    page.until_text("#states", "20,000");
    assert_small();

    page.click(".name");
    page.until_text("#gateway", "on 20 of 1,000");
    page.press(&[CONTROL, END]);
    page.until_labels(ACTIVE, &["default/site-999 on edge-999: Chosen"]);
    page.press(&[SHIFT, LEFT]);
    page.press(&[RIGHT, ENTER]);
    page.until_labels(ACTIVE, &["default/site-999 on edge-950: not placed"]);
    page.until_text(".asked", "ring is 0, not 49");
    assert_small();
    page.screenshot("thousand");

    // A click must find the same cell as the keyboard, even this far from the grid's origin.
    page.click("[aria-label='default/site-999 on edge-949: Chosen']");
    page.until_text(".asked", "edge-949");
    page.click("#gateway [type=search]");
    page.press(&["edge-777"]);
    page.until_text(".path .verdict", "ring is 27, not 49");

    page.click("#find-clusters");
    page.press(&["ring=4"]);
    page.until_text("#count", "1,000 gateways, 20 of 1,000 clusters");
    page.click("#states button");
    page.until_text("#count", "20 of 1,000 gateways, 20 of 1,000 clusters");
    page.press(&["/", "site-004"]);
    page.until_labels(".name", &["default/site-004: Chosen"]);
    page.press(&["x"]);
    page.until_text("#no-rows", "No gateway matches");

    page.click("[aria-label='Try an edit of ring=49']");
    page.retype("ring=49", "ring=48");
    page.until_text(".move", "gains 20 clusters");
    page.until_text("#verdict", "1 gateway would change");
    page.assert_clean_console();
}

/// Two tenants have clusters of the same names, and one of them also has the shared ones.
#[test]
fn grid_and_reasons_agree_with_plan_on_random_fleets() {
    let mut random = fastrand::Rng::with_seed(6);
    let tenant = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a", "labels": {"pilotage.dev/tenant": "true"}}});
    let mut objects = vec![tenant];
    for namespace in ["a", "b", "pilotage-system"] {
        for n in 0..12 {
            let made = [
                cluster(&format!("c{n}"), json!({"ring": random.u8(..3).to_string()})),
                gateway(&format!("g{n}"), &format!("ring={}", random.u8(..4))),
            ];
            for mut object in made.into_iter().filter(|_| random.bool()) {
                object["metadata"]["namespace"] = json!(namespace);
                objects.push(object);
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "fleet.yaml", &stream(objects));
    let plan = run(command(pilotage()).args(["plan", "--explain", "-ojson", "-f"]).arg(folder.path()), "").json();
    let ui = UiServer::on(&folder, &[]);
    let fleet = ui.get("/api/fleet");
    assert!(items(&fleet["gateways"]).len() == items(&plan["gateways"]).len() && items(&plan["gateways"]).len() > 10);
    for (row, planned) in items(&fleet["gateways"]).iter().zip(items(&plan["gateways"])) {
        let columns = items(&row["cells"]["Chosen"]).iter().map(|it| &fleet["clusters"][it.as_u64().unwrap() as usize]);
        let names: Value = items(&planned["clusters"]).iter().map(|it| it["name"].clone()).collect();
        assert_eq!(columns.clone().map(|it| it["name"].clone()).collect::<Value>(), names, "{row}");
        let verdicts = ui.get(&format!("/api/gateway?id={}", text(&row["id"])))["clusters"].take();
        for column in columns {
            assert!(has(&verdicts, &json!([{"id": column["id"], "placed": true}])), "{verdicts}");
            let owner = text(&column["id"]).split('/').next().unwrap();
            assert!(
                owner == row["namespace"] || (owner == "pilotage-system" && row["namespace"] == "a"),
                "{row} {column}"
            );
        }
        assert_eq!(items(&verdicts).len(), items(&names).len() + items(&planned["rejected"]).len());
        for left_out in items(&planned["rejected"]) {
            let verdict = json!([{"name": left_out["name"], "group": left_out["reason"], "why": left_out["message"]}]);
            assert!(has(&verdicts, &verdict), "{verdicts}");
        }
    }
}

#[test]
fn the_manuals_commands_serve_the_page() {
    let block = include_str!("../../docs/cli.md")
        .split("\n## The UI\n")
        .nth(1)
        .unwrap()
        .split("```sh\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut commands = block.lines().map(|line| {
        let mut typed = command(pilotage());
        typed.args(line.split(' ').skip(1)).current_dir(&folder);
        typed
    });
    run(&mut commands.next().unwrap(), "").ok();
    let fleet = UiServer::start(&mut commands.next().unwrap()).get("/api/fleet");
    assert!(has(&fleet, &json!({"gateways": [{"id": "default/web", "state": "Chosen"}]})), "{fleet}");
    assert!(commands.next().is_none());
}
