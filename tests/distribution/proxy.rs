//! Downloads through a real proxy, and with the hub's identity in AWS.
//!
//! Both need names and variables of their own. So each test runs itself again, in network and mount namespaces with no
//! route out and a private /etc/hosts.

use std::net::TcpStream;
use std::process::Stdio;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_registry::{Network, Requester};
use pilotage_tests::world::{command, eventually, run};
use serde_json::json;

use crate::choosing;
use crate::registry::{PASSWORD, Registry};
use crate::server::{Server, redirect, reply};
use crate::transport::{assert_refused, fetch_as};

const ECR: &str = "123456789012.dkr.ecr.eu-west-1.amazonaws.com";
/// An address of the namespace that is not a loopback address.
const OUTSIDE: &str = "192.0.2.1";

/// Returns true inside the namespaces. Outside them, runs the test again in new ones and returns false.
fn is_inside(test: &str, variables: &[(&str, &str)]) -> bool {
    const INSIDE: &str = "PILOTAGE_TEST_ISOLATED";
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    let hosts = tempfile::NamedTempFile::new().expect("a file can be made");
    let names = format!("127.0.0.1 localhost inside.test\n{OUTSIDE} registry.test exempt.test {ECR}\n");
    std::fs::write(&hosts, names).expect("the file is writable");
    let script = format!(
        r#"PATH="$PATH:/usr/sbin" && ip link set lo up && ip address add {OUTSIDE}/32 dev lo &&
        mount --bind "$2" /etc/hosts && exec "$0" --ignored --exact "proxy::$1""#
    );
    let mut unshare = command("unshare");
    unshare.args(["-rnm", "sh", "-c", &script]).arg(std::env::current_exe().expect("a test knows its path"));
    let printed = run(unshare.arg(test).arg(hosts.path()).env(INSIDE, "1").envs(variables.iter().copied()), "").ok();
    assert!(printed.contains("1 passed"), "{printed}");
    false
}

/// A private registry on port 443 of every address. Also returns the hub's default settings, with its CA trusted.
fn registry_with_a_plugin() -> (Registry, Network) {
    let names = ["127.0.0.1", "registry.test", "exempt.test", "inside.test", ECR].map(String::from);
    let mut registry = Registry::private_at("0.0.0.0:443", &names);
    registry.host = "127.0.0.1:443".to_owned();
    registry.write("config.json", registry.docker_config(PASSWORD));
    registry.push("shop/rule:1", &choosing("a"));
    let mut network = Network::default();
    network.trust(&registry.read("ca.crt")).expect("it is a certificate");
    (registry, network)
}

#[test]
#[ignore = "needs a network namespace"]
fn downloads_follow_https_proxy_and_their_addresses_are_still_checked() {
    let variables = [("HTTPS_PROXY", "http://localhost:3128"), ("NO_PROXY", "exempt.test")];
    if !is_inside("downloads_follow_https_proxy_and_their_addresses_are_still_checked", &variables) {
        return;
    }
    let (registry, network) = registry_with_a_plugin();
    registry.write("proxy.conf", "Listen 127.0.0.1\nPort 3128\nLogLevel Connect\nLogFile \"proxy.log\"\n");
    let mut supervisor = registry.command("/bin/sh");
    supervisor.args(["-c", "tinyproxy -d -c proxy.conf & read -r _; kill $!; wait"]);
    let mut supervisor = supervisor.stdin(Stdio::piped()).spawn().unwrap();
    eventually(|| TcpStream::connect("127.0.0.1:3128").is_ok(), |is_up| *is_up);
    let was_asked_for =
        |host: &str| String::from_utf8_lossy(&registry.read("proxy.log")).contains(&format!("CONNECT {host}"));
    let pull = |host: &str| {
        let spec = json!({"source": {"oci": format!("{host}/shop/rule:1")}, "pullSecretRef": {"name": "login"}});
        fetch_as(Requester::Hub("uid"), &network, spec, json!({host: {"username": "alice", "password": PASSWORD}}))
    };

    // The proxy is on loopback, which a tenant could not name.
    for (host, is_proxied) in [("registry.test", true), ("exempt.test", false)] {
        assert_eq!((pull(host), was_asked_for(host)), (Ok(choosing("a").len()), is_proxied), "{host}");
    }
    for (host, fix) in [("inside.test", "--allow-loopback"), ("0.0.0.0", "not the address of one host")] {
        assert_refused(pull(host), fix);
        assert!(!was_asked_for(host), "{host}");
    }
    assert_refused(pull("known-only-to-the-proxy.test"), "cannot reach");
    assert!(was_asked_for("known-only-to-the-proxy.test"));

    let mut network = network.clone();
    let redirecting = Server::at("0.0.0.0:80", |_| redirect("https://inside.test/"));
    network.plain_http.push("registry.test".to_owned());
    let spec = json!({"source": {"url": "http://registry.test/"}, "digest": crate::digest_of(b"")});
    assert_refused(fetch_as(Requester::Hub("uid"), &network, spec, json!({})), "--allow-loopback");
    assert_eq!((redirecting.requests().len(), was_asked_for("inside.test")), (1, false));
    supervisor.wait().unwrap();
}

#[test]
#[ignore = "needs a network namespace"]
fn only_the_admins_plugins_log_in_to_ecr_with_the_hubs_identity() {
    let variables = [
        ("AWS_ACCESS_KEY_ID", "AKIDHUB"),
        ("AWS_SECRET_ACCESS_KEY", "hunter2"),
        ("AWS_ENDPOINT_URL", "http://registry.test"),
        ("AWS_EC2_METADATA_DISABLED", "true"),
        ("HTTPS_PROXY", ""),
    ];
    if !is_inside("only_the_admins_plugins_log_in_to_ecr_with_the_hubs_identity", &variables) {
        return;
    }
    let (_registry, mut network) = registry_with_a_plugin();
    network.plain_http.push("registry.test".to_owned());
    let answer = json!({"authorizationData": [{"authorizationToken": STANDARD.encode(format!("alice:{PASSWORD}"))}]});
    let api = Server::at("0.0.0.0:80", move |_| reply("200 OK", "", answer.to_string().as_bytes()));
    let pull = |requester, host: &str| {
        fetch_as(requester, &network, json!({"source": {"oci": format!("{host}/shop/rule:1")}}), json!({}))
    };

    assert_refused(pull(Requester::Hub("uid"), ECR), "set spec.pullSecretRef");
    assert_refused(pull(Requester::Admin("uid"), "registry.test"), "set spec.pullSecretRef");
    assert_eq!(api.requests(), [""; 0]);

    assert_eq!(pull(Requester::Admin("uid"), ECR), Ok(choosing("a").len()));
    let [request] = &api.requests()[..] else { panic!("{:?}", api.requests()) };
    for part in ["Credential=AKIDHUB/", "/eu-west-1/ecr/aws4_request", ".GetAuthorizationToken"] {
        assert!(request.contains(part), "{part} in {request}");
    }
}
