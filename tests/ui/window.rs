//! The page keeps its place through a reload, and fits a small window.

use pilotage_tests::world::eventually;
use serde_json::json;
use tempfile::TempDir;

use crate::browser::{Browser, CONTROL, END, ENTER};
use crate::served::{UiServer, cluster, gateway, quickstart, stream, write};

/// More gateways and clusters than fit in the window.
fn large_fleet() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let clusters = (0..80).map(|n| cluster(&format!("edge-{n:02}"), json!({"ring": (n % 2).to_string()})));
    let gateways = (0..80).map(|n| gateway(&format!("site-{n:02}"), "ring=1"));
    write(&folder, "fleet.yaml", &stream(clusters.chain(gateways)));
    folder
}

#[test]
fn a_reload_keeps_the_filters_the_position_and_the_gateway() {
    let folder = large_fleet();
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&ui.url);
    page.click("#only-used");
    page.click("#states button");
    page.press(&["/", "site"]);
    page.click("#find-clusters");
    page.press(&["edge"]);
    page.click(".name");
    page.press(&[CONTROL, END]);
    page.press(&[ENTER]);
    page.until_text(".asked", "edge-79");
    let scroll = |offsets: &str| {
        page.eval("#grid", &format!("all[0].scrollTo({offsets}), [all[0].scrollLeft, all[0].scrollTop]"))
    };
    let offsets = scroll("100, 900");
    page.until_text(".name", "site-30");

    page.reload();
    page.until_text(".asked", "edge-79");
    page.until_labels("[data-active]", &["default/site-79 on edge-79: Chosen"]);
    assert_eq!((scroll(""), offsets), (json!([100, 900]), json!([100, 900])));
    let controls = page.eval(".board input", "all.map(it => it.type === 'search' ? it.value : it.checked)");
    assert_eq!(controls, json!(["site", "edge", true, false]));
    page.until_text("#states [aria-pressed=true]", "Chosen");
    page.until_text("#count", "40 of 80 clusters");

    page.click("#to-playground");
    page.click("#to-fleet");
    page.until_text("#count", "40 of 80 clusters");
    page.assert_clean_console();
}

#[test]
fn a_link_that_needs_the_token_is_followed_once_the_token_is_given() {
    let folder = large_fleet();
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&format!("{}/?used=1#gateway=default/site-70", ui.origin));
    page.until_text("#notice", "Open the address that pilotage ui printed");
    page.go(&ui.url);
    page.until_text("#gateway h2", "default/site-70");
    page.until_text("#count", "40 of 80 clusters");
    assert!(page.eval("#grid", "all[0].scrollTop").as_f64() > Some(1000.0));

    // The link is followed only once.
    page.go(&ui.url);
    page.until_text("#count", "80 gateways, 80 clusters");
    page.until_labels("#gateway:not([hidden])", &[]);
}

#[test]
fn a_small_window_shows_rows_and_nothing_overlaps() {
    let folder = quickstart();
    let long = cluster("production-europe-west-frankfurt-payments-blue-0123456789", json!({"env": "prod"}));
    write(&folder, "long.yaml", &stream([long, gateway("api", "env=prod"), gateway("blog", "env=prod")]));
    let ui = UiServer::on(&folder, &[]);
    let page = Browser::open(&format!("{}&gateway=default/web", ui.url));
    page.until_text("#gateway", "cheapest-per-region");

    let rows_in_sight = "all.filter(it => { const { x, y, height } = it.getBoundingClientRect(); \
                         return it.contains(document.elementFromPoint(x + 20, y + height / 2)); }).length";
    let overlaps = "all.filter(it => it.checkVisibility()).map(it => it.getBoundingClientRect())\
                    .filter((it, at, boxes) => it.right > (boxes[at + 1]?.left ?? innerWidth) + 0.5).length";
    for (width, height) in [(700, 600), (390, 700)] {
        page.resize(width, height);
        eventually(|| page.eval(".name", rows_in_sight), |rows| *rows == 3);
        assert_eq!(page.eval("html", "all[0].scrollWidth"), width);
        page.screenshot(&format!("width-{width}"));
    }
    // The header is at its widest when it says that the page is out of date.
    write(&folder, "long.yaml", "kind: [");
    page.until_text("#source", "Out of date");
    assert_eq!(page.eval(".bar img, .bar a, .bar b, .bar button", overlaps), 0);
    page.screenshot("width-390-stale");
}
