//! Tokens, redirects, the address check and the caps, against scripted servers.

use std::time::Duration;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Catalog, ObjectData, PluginError, Settings};
use pilotage_registry::{Credentials, Network, PluginFetcher, PluginRules, Repository, Requester};
use pilotage_tests::guests;
use serde_json::{Value, json};

use crate::registry::Registry;
use crate::server::{STALL, Server, redirect, reply};
use crate::{choosing, digest_of};

/// Fetches a Plugin's file as the hub does, with `login` in its pull Secret, and returns the file's size.
fn fetch(network: &Network, spec: Value, login: Value) -> Result<usize, String> {
    fetch_as(Requester::Hub("uid"), network, spec, login)
}

pub(crate) fn fetch_as(
    requester: Requester<'_>,
    network: &Network,
    spec: Value,
    login: Value,
) -> Result<usize, String> {
    let (id, mut catalog) = (ObjectId::new(Kind::Plugin, Key::new("shop", "rule")), Catalog::new(Settings::default()));
    catalog.set(&id, Some(&id.manifest_with(json!({"spec": spec}))));
    let definition = catalog.plugins()[&id.key].item.clone().map_err(|problem| problem.detail())?;
    let secret = json!({"kind": "Secret", "stringData": {".dockerconfigjson": json!({"auths": login}).to_string()}});
    let lookup = |_: &ObjectId| Some(ObjectData::of(&secret).into());
    let origin = PluginFetcher::new(&definition, &lookup, network, &PluginRules::default(), requester);
    origin.and_then(|it| it.fetch(None, None, guests::loader())).map(|file| file.bytes()).map_err(|it| it.to_string())
}

fn from_url(network: &Network, url: &str) -> Result<usize, String> {
    fetch(network, json!({"source": {"url": url}, "digest": digest_of(&choosing("a"))}), json!({}))
}

fn from_registry(host: &str, login: Value) -> Result<usize, String> {
    let spec = json!({"source": {"oci": format!("{host}/shop/rule:1")}, "pullSecretRef": {"name": "login"}});
    fetch(&Network::of_user(), spec, json!({host: login}))
}

fn password() -> Value {
    json!({"username": "alice", "password": "hunter2"})
}

/// A registry that requires a token from `realm`, and redirects requests for the blob to `store`.
fn registry_with_tokens(realm: String, store: String) -> Server {
    let file = choosing("a");
    let manifest =
        json!({"layers": [{"mediaType": "application/wasm", "digest": digest_of(&file), "size": file.len()}]});
    let challenge = format!(r#"www-authenticate: Bearer realm="{realm}",service="stand-in""#);
    Server::start(move |request| match request {
        _ if !request.contains("authorization: Bearer granted") => reply("401 Unauthorized", &challenge, b""),
        _ if request.contains("/manifests/") => reply("200 OK", "", manifest.to_string().as_bytes()),
        _ => redirect(&store),
    })
}

#[track_caller]
pub(crate) fn assert_refused(outcome: Result<usize, String>, words: &str) {
    assert!(outcome.as_ref().is_err_and(|error| error.contains(words) && !error.contains("hunter2")), "{outcome:?}");
}

#[test]
fn a_login_becomes_a_token_and_neither_follows_a_redirect_to_another_server() {
    let store = Server::start(|_| reply("200 OK", "", &choosing("a")));
    let realm = Server::start(|request| {
        let is_known = request.contains("Basic YWxpY2U6aHVudGVyMg==") || request.contains("refresh_token=lasting");
        let is_scoped = request.contains("scope=repository%3Ashop%2Frule%3Apull&service=stand-in");
        let status = if is_known && is_scoped { "200 OK" } else { "401 Unauthorized" };
        reply(status, "", br#"{"access_token": "granted"}"#)
    });
    let registry = registry_with_tokens(format!("http://{}/token", realm.host), format!("http://{}/blob", store.host));
    for login in [password(), json!({"identitytoken": "lasting"})] {
        assert_eq!(from_registry(&registry.host, login), Ok(choosing("a").len()));
    }
    assert_eq!(realm.requests().len(), 2);
    assert_eq!(store.requests().iter().map(|it| it.contains("authorization")).collect::<Vec<_>>(), [false; 2]);
    assert_refused(from_registry(&registry.host, json!({"auth": "YTpi"})), "the credentials in the Secret login");
}

#[test]
fn a_server_that_is_redirected_to_cannot_ask_for_the_login() {
    let realm = Server::start(|_| reply("200 OK", "", br#"{"token": "granted"}"#));
    let challenge = format!(r#"www-authenticate: Bearer realm="http://{}/token""#, realm.host);
    let other = Server::start(move |_| reply("401 Unauthorized", &challenge, b""));
    let url = format!("http://{}/", other.host);
    let (registry, moved_realm) = (Server::start(move |_| redirect(&url)), realm.host.clone());
    assert_refused(from_registry(&registry.host, password()), "401 Unauthorized");
    assert_eq!(realm.requests(), [""; 0]);

    // A form with a refresh token must not follow a redirect either.
    let moving = Server::start(move |_| redirect(&format!("http://{moved_realm}/token")));
    let registry = registry_with_tokens(format!("http://{}/token", moving.host), String::new());
    assert_refused(from_registry(&registry.host, json!({"identitytoken": "lasting"})), "307");
    assert_eq!(realm.requests(), [""; 0]);
}

#[test]
fn every_address_passes_the_check_a_redirects_and_a_realms_too() {
    let guarded = Server::start(|_| reply("200 OK", "", &choosing("a")));
    for host in ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"].map(|host| guarded.host.replace("127.0.0.1", host)) {
        assert_refused(from_url(&Network::default(), &format!("https://{host}/")), "--allow-loopback");
        let spec = json!({"source": {"oci": format!("{host}/shop/rule:1")}});
        assert_refused(fetch(&Network::default(), spec, json!({})), "--allow-loopback");
    }
    // This leads to the same server, by an address that is refused even where loopback is allowed.
    let refused = format!("https://{}/", guarded.host.replace("127.0.0.1", "0.0.0.0"));
    let realm = Server::start(|_| reply("200 OK", "", br#"{"token": "granted"}"#));
    for realm in [refused.clone(), format!("http://{}/token", realm.host)] {
        let registry = registry_with_tokens(realm, refused.clone());
        assert_refused(from_registry(&registry.host, password()), "0.0.0.0 is not the address of one host");
    }
    assert_eq!(guarded.requests(), [""; 0]);
    assert!(from_url(&Network::of_user(), &format!("http://{}/", guarded.host)).is_ok());
}

#[test]
fn plain_http_beyond_loopback_is_for_listed_servers_only() {
    let server = Server::start(|_| reply("200 OK", "", &choosing("a")));
    // The same server, by an address that does not count as loopback where TLS is concerned.
    let host = server.host.replace("127.0.0.1", "[::ffff:7f00:1]");
    let mut network = Network::of_user();

    assert_refused(from_url(&network, &format!("http://{host}/")), "is not HTTPS");
    network.plain_http.push(host.clone());
    let has_ipv6 = std::net::TcpStream::connect(&host).is_ok();
    assert_eq!(from_url(&network, &format!("http://{host}/")).is_ok(), has_ipv6);
}

#[test]
fn a_download_is_capped_and_checked() {
    let file = choosing("a");
    let whole = reply("200 OK", "", &file);
    let endless = [b"HTTP/1.1 200 OK\r\n\r\n", &vec![0; guests::limits().file_bytes + 1][..], STALL].concat();
    for (answer, words) in [
        (whole[..whole.len() - 1].to_vec(), "was cut short"),
        (b"HTTP/1.1 200 OK\r\ncontent-length: 99999999999\r\n\r\n".to_vec(), "(--max-plugin-bytes)"),
        (endless, "(--max-plugin-bytes)"),
        (reply("200 OK", "", &choosing("b")), "the plugin's digest is sha256:"),
        (reply("200 OK", "", b"<html>hunter2"), "not WebAssembly"),
        (reply("403 Forbidden", "", b"hunter2"), "answered 403 Forbidden"),
        (redirect("/again"), "redirects more than 10 times"),
        (redirect("file:///plugin.wasm"), "is not HTTPS"),
    ] {
        let server = Server::start(move |_| answer.clone());
        assert_refused(from_url(&Network::of_user(), &format!("http://{}/p.wasm?key=hunter2", server.host)), words);
    }
    let mut hasty = Network::of_user();
    hasty.timeout = Duration::from_millis(200);
    for sent in [0, whole.len() - 1] {
        let answer = [&whole[..sent], STALL].concat();
        let server = Server::start(move |_| answer.clone());
        assert_refused(from_url(&hasty, &format!("http://{}/", server.host)), "(--registry-timeout)");
        assert_refused(from_url(&hasty, &format!("http://alice:hunter2@{}/", server.host)), "holds credentials");
    }
}

#[test]
fn signatures_are_found_through_the_referrers_api_too() {
    let registry = Registry::open();
    let (key, digest) = (registry.key("right"), registry.push("shop/rule:1", &choosing("a")));
    registry.cosign(3, "sign", "right", &format!("shop/rule@{digest}"));
    // The real registry lacks the referrers API. This server answers that API from the fallback tag, and hides the tag.
    let real = registry.host.clone();
    let modern = Server::start(move |request| match request.split(' ').nth(1).unwrap_or_default() {
        path if path.contains("/manifests/sha256-") => reply("404 Not Found", "", b""),
        path => redirect(&format!("http://{real}{}", path.replace("/referrers/sha256:", "/manifests/sha256-"))),
    });
    let spec = json!({"source": {"oci": format!("{}/shop/rule:1", modern.host)}, "verify": {"publicKeys": [key]}});
    assert_eq!(fetch(&Network::of_user(), spec, json!({})), Ok(choosing("a").len()));
}

#[test]
fn a_spec_that_cannot_work_is_refused_before_anything_is_dialled() {
    let server = Server::start(|_| Vec::new());
    let (oci, url) =
        (json!({"oci": format!("{}/rule:1", server.host)}), json!({"url": format!("https://{}", server.host)}));
    for (spec, words) in [
        (json!({"source": url}), "spec.digest: is required"),
        (json!({"source": {"url": "plugin.wasm"}, "digest": digest_of(b"")}), "spec.source.url: "),
        (json!({"source": url, "digest": digest_of(b""), "verify": {"publicKeys": ["k"]}}), "spec.verify: only"),
        (json!({"source": oci, "verify": {"publicKeys": []}}), "spec.verify.publicKeys"),
        (json!({"source": oci, "verify": {"publicKeys": ["hunter2"]}}), "spec.verify.publicKeys[0]: is not a public"),
        (json!({"source": oci, "interval": "0s"}), "spec.interval: must be from 1s"),
        (json!({"source": oci, "pullSecretRef": {"name": "../other"}}), "is not the name of a Secret"),
        (json!({"source": oci, "pullSecretRef": {"name": "login"}}), "has no entry for 127.0.0.1:"),
        (json!({"source": oci, "caSecretRef": {"name": "login"}}), "has no ca.crt"),
    ] {
        assert_refused(fetch(&Network::of_user(), spec, json!({})), words);
    }
    assert_eq!(server.requests(), [""; 0]);
}

#[test]
fn every_page_of_referrers_is_read_and_a_busy_registry_is_not_taken_for_one_without_signatures() {
    let registry = Registry::open();
    let (key, digest) = (registry.key("right"), registry.push("shop/rule:1", &choosing("a")));
    registry.cosign(3, "sign", "right", &format!("shop/rule@{digest}"));
    let fetch_with_first_page = |first_page: Vec<u8>| {
        let (real, listing) = (registry.host.clone(), digest.replace(':', "-"));
        let server = Server::start(move |request| match request.split(' ').nth(1).unwrap_or_default() {
            path if path.contains("/manifests/sha256-") => reply("404 Not Found", "", b""),
            path if path.contains("/referrers/") => first_page.clone(),
            "/page?n=2" => redirect(&format!("http://{real}/v2/shop/rule/manifests/{listing}")),
            path => redirect(&format!("http://{real}{path}")),
        });
        let spec = json!({"source": {"oci": format!("{}/shop/rule:1", server.host)}, "verify": {"publicKeys": [key]}});
        fetch(&Network::of_user(), spec, json!({}))
    };
    let paged = reply("200 OK", r#"link: </page?n=2>; rel="next""#, br#"{"manifests": []}"#);
    assert_eq!(fetch_with_first_page(paged), Ok(choosing("a").len()));
    assert_refused(fetch_with_first_page(reply("429 Too Many Requests", "", b"")), "answered 429");
    assert_refused(fetch_with_first_page(reply("405 Method Not Allowed", "", b"")), "has no signature");
}

#[test]
fn a_busy_registry_is_asked_once_and_its_pause_is_passed_on() {
    for (retry_after, seconds) in [("120", 120), ("Fri, 01 Jan 2100 00:00:00 GMT", 6 * 3600), ("soon", 0)] {
        let server =
            Server::start(move |_| reply("429 Too Many Requests", &format!("retry-after: {retry_after}"), b""));
        let reference = format!("{}/shop/rule:1", server.host).parse().unwrap();
        let repository = Repository::open(&Network::of_user(), &reference, Credentials::of_user(&reference)).unwrap();
        let error = repository.resolve().unwrap_err();
        assert!(matches!(error, PluginError::Throttled(_, pause) if pause.as_secs() == seconds), "{error:?}");
        assert_eq!(server.requests().iter().filter(|request| request.contains("/manifests/")).count(), 1);
    }
}

#[test]
fn a_push_asks_for_its_rights_from_the_start() {
    let realm = Server::start(|request| {
        let token = if request.contains("pull%2Cpush") { "writer" } else { "reader" };
        reply("200 OK", "", json!({"token": token}).to_string().as_bytes())
    });
    let challenge = format!(r#"www-authenticate: Bearer realm="http://{}/token""#, realm.host);
    let server = Server::start(move |request| match request {
        _ if !request.contains("Bearer ") => reply("401 Unauthorized", &challenge, b""),
        _ if request.starts_with("HEAD") => reply("200 OK", "", b""),
        _ if request.contains("Bearer writer") => reply("201 Created", "", b""),
        _ => reply("403 Forbidden", "", b""),
    });
    let registry = Registry::open();
    let file = registry.write("rule.wasm", choosing("a"));
    registry.run(&format!("pilotage plugin push {} {}/shop/rule:1", file.display(), server.host)).ok();
    assert_eq!(realm.requests().len(), 1);
}

#[test]
fn an_index_leads_to_its_manifest_for_webassembly() {
    let registry = Registry::open();
    let (key, host) = (registry.key("right"), &registry.host);
    let [a, b] = ["a", "longer"].map(|name| registry.push(&format!("shop/rule:{name}"), &choosing(name)));
    let fetch_index = |entries: &[(&String, &str)]| {
        let entry = |(digest, architecture): &(&String, &str)| {
            json!({
                "mediaType": "application/vnd.oci.image.manifest.v1+json",
                "digest": digest,
                "size": std::fs::metadata(registry.blob(digest)).unwrap().len(),
                "platform": {"architecture": architecture, "os": "wasip2"},
            })
        };
        let kind = "application/vnd.oci.image.index.v1+json";
        let index =
            json!({"schemaVersion": 2, "mediaType": kind, "manifests": Value::from_iter(entries.iter().map(entry))});
        let file = registry.write("index.json", index.to_string());
        registry.run(&format!("oras manifest push --plain-http {host}/shop/rule:all {}", file.display())).ok();
        registry.cosign(3, "sign", "right", &format!("shop/rule@{}", digest_of(index.to_string().as_bytes())));
        let spec = json!({"source": {"oci": format!("{host}/shop/rule:all")}, "verify": {"publicKeys": [key]}});
        fetch(&Network::of_user(), spec, json!({}))
    };
    assert_eq!(fetch_index(&[(&a, "unknown"), (&b, "wasm")]), Ok(choosing("longer").len()));
    assert_refused(fetch_index(&[(&a, "wasm"), (&b, "wasm")]), "without exactly one manifest for WebAssembly");
}
