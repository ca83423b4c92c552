//! Which requests `pilotage ui` answers, and what its answers never contain.

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{Certificate, block_on, command, has, run, text};
use reqwest::Method;
use serde_json::json;

use crate::served::{UiServer, answer, cluster, gateway, quickstart, stream, write};

const DATA: [(Method, &str); 4] = [
    (Method::GET, "/api/fleet"),
    (Method::GET, "/api/gateway?id=default/web"),
    (Method::GET, "/api/manifest?id=Gateway/default/web"),
    (Method::POST, "/api/trial"),
];

#[test]
fn data_needs_this_runs_token() {
    let folder = quickstart();
    let (ui, other) = (UiServer::on(&folder, &[]), UiServer::on(&folder, &[]));
    assert!(ui.origin.starts_with("http://127.0.0.1:"), "{}", ui.origin);
    for (method, path) in DATA {
        assert_eq!(answer(ui.request(method.clone(), path)).0, 200, "{path}");
        assert_eq!(answer(ui.anonymous(method.clone(), path)).0, 401, "{path}");
        for token in ["", &other.token, &ui.token[1..]] {
            assert_eq!(answer(ui.anonymous(method.clone(), path).bearer_auth(token)).0, 401, "{path}");
        }
    }
    let (status, page) = answer(ui.anonymous(Method::GET, "/"));
    assert!(status == 200 && !page.contains(&ui.token));
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let folder = quickstart();
    let ui = UiServer::on(&folder, &[]);
    for (method, path) in DATA.into_iter().chain([(Method::GET, "/")]) {
        let status = |header: &str, value: &str| answer(ui.request(method.clone(), path).header(header, value)).0;
        for host in ["site.test", "127.0.0.1.site.test:80", "localhost:80@site.test", "site.test:localhost", ""] {
            assert_eq!(status("host", host), 403, "{host}");
        }
        for origin in ["http://site.test", "null", "http://127.0.0.1:1", &ui.origin.replace("http", "https")] {
            assert_eq!(status("origin", origin), 403, "{origin}");
        }
        assert_eq!([status("host", "localhost:8000"), status("host", "[::1]"), status("origin", &ui.origin)], [200; 3]);
    }
}

#[test]
fn every_answer_has_the_content_security_policy() {
    let folder = quickstart();
    let ui = UiServer::on(&folder, &[]);
    for path in ["/", "/main.js", "/api/fleet", "/absent"] {
        let response = block_on(async { ui.anonymous(Method::GET, path).send().await }).unwrap();
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(policy.contains("frame-ancestors 'none'") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(response.headers()["x-content-type-options"], "nosniff");
    }
}

#[test]
fn secret_data_is_never_served() {
    let folder = quickstart();
    let mut tls = Certificate::new("shop.example.com").secret;
    (tls["apiVersion"], tls["kind"], tls["metadata"]) = (json!("v1"), json!("Secret"), json!({"name": "tls"}));
    let mut argo = cluster("argo", json!({"env": "prod"}));
    argo["stringData"] = json!({"config": "hunter2"});
    argo["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": "hunter2"});
    let mut secure = gateway("secure", "env=prod");
    secure["spec"]["listeners"] = json!([{
        "name": "https", "protocol": "HTTPS", "port": 443, "hostname": "shop.example.com",
        "tls": {"certificateRefs": [{"name": "tls"}]},
    }]);
    write(&folder, "secrets.yaml", &stream([tls.clone(), argo, secure.clone()]));
    let ui = UiServer::on(&folder, &[]);

    // The edit takes the Secret away from clusters that had it.
    secure["spec"]["listeners"] = gateway("", "")["spec"]["listeners"].take();
    let trial = ui.trial(&secure.to_string());
    assert!(trial.to_string().contains("Secret/default/tls"), "{trial}");
    let path = ui.get("/api/gateway?id=default/secure");
    assert!(has(&path, &json!({"clusters": [{"name": "argo", "placed": true}]})), "{path}");
    let served = json!([ui.get("/api/fleet"), path, trial]).to_string();
    for secret in ["hunter2", &text(&tls["data"]["tls.key"])[40..80], "PRIVATE KEY"] {
        assert!(!served.contains(secret), "{served}");
    }
    for id in ["Secret/default/tls", "Secret/default/argo"] {
        assert_eq!(answer(ui.request(Method::GET, &format!("/api/manifest?id={id}"))).0, 404);
    }
}

#[test]
fn bad_requests_get_a_reason() {
    let folder = quickstart();
    let ui = UiServer::on(&folder, &[]);
    let ask = |path: &str| answer(ui.request(Method::GET, path));
    assert_eq!(ask("/api/gateway?id=default/wbe"), (404, "There is no Gateway default/wbe here.".into()));
    assert_eq!([ask("/api/gateway?id=").0, ask("/api/gateway").0, ask("/api/fleet?after=x").0], [404, 400, 400]);
    assert_eq!(answer(ui.request(Method::DELETE, "/api/gateway?id=default/web")).0, 405);
    for (body, status) in [(vec![b'#'; (1 << 20) + 1], 413), (vec![0xff], 400)] {
        let (got, why) = answer(ui.request(Method::POST, "/api/trial").body(body));
        assert!(got == status && why.contains("1 MiB of UTF-8"), "{got} {why}");
    }
    let unreadable = ui.trial("kind: [");
    assert!(
        has(&unreadable, &json!({"complete": false, "gateways": [], "problems": [{"file": "playground"}]})),
        "{unreadable}"
    );
}

#[test]
fn a_start_that_cannot_work_says_why() {
    let folder = quickstart();
    let first = UiServer::on(&folder, &[]);
    let refusal = |args: &[&str]| {
        let ran = run(command(pilotage()).arg("ui").args(args).current_dir(&folder), "");
        assert_eq!((ran.code, &*ran.out), (Some(2), ""), "{ran:?}");
        ran.err
    };
    assert!(refusal(&["-f", ".", "--port", first.origin.rsplit(':').next().unwrap()]).contains("another --port"));
    assert!(refusal(&["-f", "absent.yaml"]).contains("absent.yaml: cannot read it"));
    assert!(refusal(&[]).contains("kubeconfig"));
}
