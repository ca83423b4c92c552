//! Metrics, logs and traces, and the alert rules and the dashboard that use them.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use pilotage_crds::Kind::{Gateway, PlacementPolicy, TransformPolicy};
use pilotage_tests::world::{Backend, Cluster, block_on, command, eventually, items, run, text};
use pilotage_tests::{fixtures, guests};
use serde_json::{Value, json};

use crate::replica::{MetricsAddress, Replica};
use crate::tenant;

const ALERTS: &str = include_str!("../../host/telemetry/monitoring/alerts.yaml");
const DASHBOARD: &str = include_str!("../../host/telemetry/monitoring/dashboard.json");
const MANUAL: &str = include_str!("../../docs/status.md");

fn metric_names(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with("pilotage_") || word.starts_with("process_")).collect()
}

#[test]
fn every_metric_that_is_named_is_exported_and_no_label_is_a_tenants() {
    let (_guard, t) = tenant("zebra");
    let hub = Replica::leader(&t, "one", &[]);
    t.cluster("zebra", "region=eu");
    let (cluster, agent) = (Cluster::of(&t, "zebra", "cluster-1"), MetricsAddress::new(t.world));
    cluster.register();
    cluster.start_agent(&[&agent.flag()]);
    agent.until_ready();

    let backend = Backend::on(&["127.0.1.1"]);
    t.zone(json!({}));
    t.plugin("zebra", &guests::built("in-regions"));
    t.certificate("tls", "web");
    t.policy(PlacementPolicy, "zebra", json!({"plugin": {"name": "zebra"}, "params": {"regions": ["eu"]}}));
    t.policy(TransformPolicy, "zebra", json!({"cel": {"mergePatch": "{}"}}));
    t.gateway_with("zebra", "", json!({"listeners": [t.https("web", "tls")]}));
    t.until_programmed("zebra");
    t.gateway("probed", "name=b");
    t.cluster("b", "").report_served("probed", &["127.0.1.1"]);
    t.health_check("probed", &backend, json!({}));
    t.until_endpoint("probed", json!({"healthy": true}));
    let held = r#"pilotage_held_gateways{reason="InvalidPolicy"}"#;
    t.policy(PlacementPolicy, "held", json!({"cel": {"filter": "zebra"}}));
    t.gateway("held", "");
    t.until_held("held", "zebra");

    t.until_condition(Gateway, "held", "Available=False/ServedNowhere", "");
    for series in [
        held,
        "pilotage_unserved_gateways",
        r#"pilotage_policy_budget_units_sum{hook="placement",form="plugin"}"#,
        r#"pilotage_policy_seconds_sum{hook="transform",form="cel"}"#,
        r#"pilotage_probes_total{result="passed"}"#,
        r#"pilotage_provider_calls_total{provider="Embedded",call="sync",result="done"}"#,
        r#"pilotage_certificate_expiry_timestamp_seconds{source="own"}"#,
        "pilotage_sync_lag_seconds_sum",
    ] {
        assert!(hub.endpoints.metric(series) > 0.0, "{series}");
    }
    assert!(agent.metric(r#"pilotage_agent_objects{state="applied"}"#) >= 2.0);
    let scraped = hub.endpoints.get("/metrics") + "\n" + &agent.get("/metrics");
    assert!(!scraped.contains("zebra"), "{scraped}");
    let samples: Vec<_> = scraped.lines().filter(|line| !line.starts_with('#')).collect();
    let samples = samples.join("\n");
    let exported = metric_names(&samples);
    let is_missing =
        |name: &&str| !exported.contains(name) && (cfg!(target_os = "linux") || !name.starts_with("process_"));
    let missing: Vec<_> = [ALERTS, DASHBOARD].into_iter().flat_map(metric_names).filter(is_missing).collect();
    assert_eq!(missing, [] as [&str; 0]);
    let documented = metric_names(MANUAL);
    let family = |name: &'_ str| {
        ["_bucket", "_sum", "_count"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name).to_owned()
    };
    let undocumented: Vec<_> = exported.iter().filter(|name| !documented.contains(&*family(name))).collect();
    assert_eq!(undocumented, [] as [&&str; 0]);

    t.delete(Gateway, "held");
    eventually(|| hub.endpoints.metric(held), |held| *held == 0.0);
    t.delete(Gateway, "probed");
    t.until_gone(Gateway, "probed");
}

/// Starts an OTLP collector on loopback. Returns its URL, and a channel with the head and the body of each request.
fn collector() -> (String, Receiver<String>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").expect("a port is free"), channel());
    let url = format!("http://{}", listener.local_addr().expect("it is bound"));
    std::thread::spawn(move || -> anyhow::Result<()> {
        loop {
            let mut stream = BufReader::new(listener.accept()?.0);
            let head: Vec<_> = stream.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap_or_default()];
            stream.read_exact(&mut body)?;
            sender.send(format!("{}\n{}", head.join("\n"), String::from_utf8_lossy(&body)))?;
            stream.get_mut().write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")?;
        }
    });
    (url, requests)
}

#[test]
fn logs_are_json_and_spans_reach_the_collector_without_keys() {
    let (_guard, t) = tenant("traced");
    let (url, requests) = collector();
    let hub = Replica::leader(&t, "one", &[&format!("--otlp-endpoint={url}")]);
    t.cluster("a", "");
    let certificate = t.certificate("tls", "web");
    t.zone(json!({}));
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    t.until_states("web", "a=Pending");
    t.until_condition(pilotage_crds::Kind::ManagedZone, "zone", "Ready=True", "");
    // The hub sends its last spans when it ends.
    block_on(t.world.sandbox.stop(&hub.name)).unwrap();

    let (sent, log) = (requests.try_iter().collect::<String>(), hub.log());
    assert!(sent.starts_with("POST /v1/traces ") && sent.contains("application/x-protobuf"), "{sent}");
    // In protobuf, a span's name is field 5, whose tag is `*`, and then its length.
    let spans =
        ["reconcile", "plan", "request", "provider"].map(|name| format!("*{}{name}", char::from(name.len() as u8)));
    for part in spans.iter().map(String::as_str).chain(["pilotage-hub", "Gateway/traced/web"]) {
        assert!(sent.contains(part), "{part:?} was not sent");
    }
    let key = &text(&certificate.secret["data"]["tls.key"])[40..100];
    assert!(!sent.contains(key) && !log.contains(key));
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    let placed = lines.iter().find(|line| line["reason"] == "Placed" && line["gateway"] == "traced/web").expect(&log);
    assert_eq!((&placed["level"], &placed["span"]["object"]), (&json!("INFO"), &json!("Gateway/traced/web")));
}

#[test]
fn bad_flags_are_refused_by_name() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let listen = format!("--metrics-listen={}", taken.local_addr().unwrap());
    for flag in [&listen, "--otlp-endpoint=collector:4318", "--log-format=xml", "--leader-lease=10ms", "--identity="] {
        let cache = tempfile::tempdir().unwrap();
        let ran = run(command(fixtures::pilotage()).args(["hub", flag, "--plugin-cache"]).arg(cache.path()), "");
        assert!(ran.code == Some(2) && ran.err.contains(flag.split('=').next().unwrap()), "{ran:?}");
    }
}

#[test]
fn prometheus_takes_the_queries_and_the_alerts_fire_when_they_should() {
    let dashboard: Value = serde_json::from_str(DASHBOARD).unwrap();
    let targets = items(&dashboard["panels"]).iter().flat_map(|panel| items(&panel["targets"]));
    let rule = |(index, target): (usize, &Value)| json!({"record": format!("query_{index}"), "expr": target["expr"]});
    let queries: Vec<_> = targets.enumerate().map(rule).collect();
    assert!(queries.len() > 20);

    let series = |name: &str, labels: &str, values: &str| json!({"series": format!("pilotage_{name}{{{labels}}}"), "values": values});
    let firing = |time: &str, alerts: &[(&str, &str)]| {
        let sample = |(name, namespace): &(&str, &str)| json!({"labels": format!(r#"{{alertname="Pilotage{name}",namespace="{namespace}"}}"#), "value": 1});
        let expr = r#"count by (alertname, namespace) (ALERTS{alertstate="firing"})"#;
        json!({"expr": expr, "eval_time": time, "exp_samples": alerts.iter().map(sample).collect::<Value>()})
    };
    let test = json!({
        "interval": "1m",
        "input_series": [
            // A handover must fire no alert, but a standby without a leader must.
            series("leader", r#"namespace="main",pod="a""#, "1+0x5 0+0x40"),
            series("leader", r#"namespace="main",pod="b""#, "0+0x6 1+0x12 0+0x25"),
            series("leader", r#"namespace="second""#, "0+0x45"),
            series("unserved_gateways", r#"namespace="main""#, "0+0x20 1+0x25"),
            series("standing_back", r#"namespace="second""#, "1+0x45"),
            series("held_gateways", r#"namespace="main",reason="PolicyFailed""#, "2+0x45"),
            series("certificate_expiry_timestamp_seconds", r#"namespace="main",source="own""#, "605400+0x45"),
        ],
        "promql_expr_test": [
            firing("7m", &[("StandingBack", "second")]),
            firing("30m", &[("StandingBack", "second"), ("NoLeader", "main"), ("GatewaysHeld", "main"), ("GatewaysUnserved", "main"), ("CertificateExpiring", "main")]),
        ],
    });
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [
        ("alerts.yaml", ALERTS.to_owned()),
        ("queries.yaml", json!({"groups": [{"name": "dashboard", "rules": queries}]}).to_string()),
        ("test.yaml", json!({"rule_files": ["alerts.yaml"], "tests": [test]}).to_string()),
    ] {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    for args in ["check rules alerts.yaml queries.yaml", "test rules test.yaml"] {
        run(command("promtool").args(args.split(' ')).current_dir(folder.path()), "").ok();
    }
}
