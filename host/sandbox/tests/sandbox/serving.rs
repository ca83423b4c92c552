//! Tests of running sandboxes. A sandbox is slow to start, so each test makes several claims, one in each function that
//! it calls.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use pilotage_sandbox::{Error, GATEWAY_CLASS, HUB, Options, Sandbox};
use serde_json::{Value, json};

use crate::{eventually, options, processes_in, scratch, wait_until_empty};

const HOST: &str = "shop.example.test";

#[tokio::test]
async fn a_sandbox_with_generated_crds_does_its_job_and_goes_down() -> Result<()> {
    let (_guard, root) = scratch();
    let dir = root.join("my sandbox, with $odd 'characters'");
    Sandbox::up(options(&dir, 2)).await?;
    let sandbox = Sandbox::attach(&dir)?;

    assert_eq!(sandbox.cluster_names(), ["cluster-1", "cluster-2"]);
    assert_eq!(sandbox.address("cluster-2"), Some([127, 0, 0, 12].into()));
    let summary: Value = serde_json::from_slice(&fs::read(dir.join("sandbox.json"))?)?;
    assert_eq!(
        summary,
        json!({"httpPort": sandbox.http_port(), "httpsPort": sandbox.https_port(), "dns": sandbox.dns_address(), "ca": sandbox.ca_file()})
    );
    assert_eq!(sandbox.kubeconfig(HUB).metadata()?.permissions().mode() & 0o777, 0o600);
    let refusal = Sandbox::up(options(&dir, 0)).await.unwrap_err().to_string();
    assert!(refusal.contains("pilotage sandbox down --dir"), "{refusal}");

    for cluster in sandbox.cluster_names() {
        serves_https(&sandbox, &cluster).await?;
    }
    audits_the_writes_of_service_accounts(&sandbox).await?;
    collects_kinds_installed_later(&sandbox).await?;
    an_api_server_comes_back_with_its_data(&sandbox).await?;
    writes_are_recorded_and_a_paused_server_goes_on(&sandbox).await?;
    runs_other_processes(&sandbox).await?;

    assert!(Sandbox::down(&dir)?);
    assert_eq!(processes_in(&dir), [""; 0]);
    assert!(!Sandbox::down(&dir)?);
    assert!(matches!(sandbox.start("etcd").await, Err(Error::NotRunning(_))));
    Ok(())
}

#[tokio::test]
#[ignore = "needs test data crds"]
async fn a_sandbox_with_official_crds_serves_and_ends_with_its_owner() -> Result<()> {
    let data = std::env::var_os("PILOTAGE_TEST_DATA").map(PathBuf::from);
    let crds = data.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data")).join("crds");
    serves_and_ends_with_its_owner(Some(crds)).await
}

#[tokio::test]
#[ignore = "needs ./dev test --all"]
async fn a_sandbox_with_generated_crds_serves_and_ends_with_its_owner() -> Result<()> {
    serves_and_ends_with_its_owner(None).await
}

async fn serves_and_ends_with_its_owner(crds: Option<PathBuf>) -> Result<()> {
    let (_guard, dir) = scratch();
    // The owner's input closes when this test ends, so even a failed test leaves no process behind.
    let mut owner = Command::new("cat").stdin(Stdio::piped()).spawn()?;
    let sandbox = Sandbox::up(Options { crds: crds.clone(), owner: Some(owner.id()), ..options(&dir, 1) }).await?;

    serves_https(&sandbox, "cluster-1").await?;
    let invalid = object("gateway.networking.k8s.io/v1", "Gateway", "invalid", json!({"spec": {"listeners": []}}));
    assert_eq!(apply(&sandbox, HUB, &[invalid]).is_err(), crds.is_some());

    // Until it is reaped the owner is a zombie, which the sandbox must count as dead.
    owner.kill()?;
    wait_until_empty(&dir).await;
    owner.wait()?;
    Ok(())
}

async fn serves_https(sandbox: &Sandbox, cluster: &str) -> Result<()> {
    let identity = rcgen::generate_simple_self_signed([HOST.to_owned()])?;
    let secret = json!({"type": "kubernetes.io/tls", "stringData": {
        "tls.crt": identity.cert.pem(),
        "tls.key": identity.signing_key.serialize_pem(),
    }});
    let gateway = json!({"spec": {"gatewayClassName": GATEWAY_CLASS, "listeners": [{
        "name": "https",
        "protocol": "HTTPS",
        "port": sandbox.https_port(),
        "hostname": HOST,
        "tls": {"certificateRefs": [{"name": "web"}]},
    }]}});
    let route = json!({"spec": {"parentRefs": [{"name": "web"}], "rules": [{
        "backendRefs": [{"group": "traefik.io", "kind": "TraefikService", "name": "ping@internal"}],
        "filters": [{
            "type": "ResponseHeaderModifier",
            "responseHeaderModifier": {"set": [{"name": "X-Cluster", "value": cluster}]},
        }],
    }]}});
    let objects = [
        object("v1", "Secret", "web", secret),
        object("gateway.networking.k8s.io/v1beta1", "Gateway", "web", gateway),
        object("gateway.networking.k8s.io/v1", "HTTPRoute", "web", route),
    ];
    apply(sandbox, cluster, &objects)?;
    kubectl(sandbox, cluster, &["wait", "gateway/web", "--for=condition=Programmed", "--timeout=120s"])?;
    let address = sandbox.address(cluster).context("no address")?.to_string();
    assert_eq!(kubectl(sandbox, cluster, &["get", "gtw/web", "-o=jsonpath={.status.addresses[*].value}"])?, address);

    let (ca, port) = (sandbox.state_dir().join("web.crt"), sandbox.https_port());
    fs::write(&ca, identity.cert.pem())?;
    let mut curl = Command::new("curl");
    curl.args(["-q", "--silent", "--show-error", "--fail", "--include", "--noproxy", "*", "--cacert"]).arg(ca);
    curl.args(["--resolve", &format!("{HOST}:{port}:{address}"), &format!("https://{HOST}:{port}/")]);
    let response = eventually(async || run(&mut curl)).await.to_lowercase();
    assert!(response.contains(&format!("x-cluster: {cluster}")), "{response}");
    Ok(())
}

async fn audits_the_writes_of_service_accounts(sandbox: &Sandbox) -> Result<()> {
    kubectl(sandbox, HUB, &["create", "serviceaccount", "robot"])?;
    let request = ["create", "token", "robot", "--duration=720h", "-o=json"];
    let granted: Value = serde_json::from_str(&kubectl(sandbox, HUB, &request)?)?;
    assert_eq!(granted["spec"]["expirationSeconds"], 30 * 24 * 3600);

    let mut config: Value = serde_json::from_slice(&fs::read(sandbox.kubeconfig(HUB))?)?;
    config["users"][0]["user"] = json!({"token": granted["status"]["token"]});
    fs::write(sandbox.kubeconfig("robot"), config.to_string())?;
    for request in [&["get", "secrets"][..], &["create", "configmap", "note"]] {
        let refusal = kubectl(sandbox, "robot", request).expect_err("RBAC is on").to_string();
        assert!(refusal.contains("system:serviceaccount:default:robot"), "{refusal}");
    }
    let event = eventually(async || Ok(serde_json::from_slice::<Value>(&fs::read(sandbox.audit_log())?)?)).await;
    assert_eq!((&event["verb"], &event["objectRef"]["resource"]), (&json!("create"), &json!("configmaps")));
    Ok(())
}

async fn collects_kinds_installed_later(sandbox: &Sandbox) -> Result<()> {
    let spec = json!({"spec": {
        "group": "example.test",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}],
    }});
    let crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.test", spec);
    sandbox.install_hub_crds(&[crd]).await?;

    let (mut orphan, mut resident) = (widget("orphan"), widget("resident"));
    orphan["metadata"]["ownerReferences"] = json!([{"apiVersion": "v1", "kind": "Secret", "name": "a", "uid": "a"}]);
    resident["metadata"]["namespace"] = json!("doomed");
    apply(sandbox, HUB, &[object("v1", "Namespace", "doomed", json!({})), orphan, resident, widget("kept")])?;
    kubectl(sandbox, HUB, &["delete", "namespace", "doomed", "--timeout=120s"])?;
    eventually(async || {
        let left = kubectl(sandbox, HUB, &["get", "widgets", "-A", "-o=jsonpath={.items[*].metadata.name}"])?;
        ensure!(left == "kept", "left: {left}");
        Ok(())
    })
    .await;
    Ok(())
}

async fn an_api_server_comes_back_with_its_data(sandbox: &Sandbox) -> Result<()> {
    let get = |member| kubectl(sandbox, member, &["get", "secret", "web"]);
    sandbox.stop("cluster-1-apiserver").await?;
    assert!(get("cluster-1").is_err());
    sandbox.check_running()?;
    sandbox.start("cluster-1-apiserver").await?;
    get("cluster-1")?;
    assert!(get(HUB).is_err(), "members share no data");
    Ok(())
}

async fn writes_are_recorded_and_a_paused_server_goes_on(sandbox: &Sandbox) -> Result<()> {
    let (server, pid) = ("cluster-2-apiserver", sandbox.pid("cluster-2-apiserver"));
    sandbox.record_writes("writes").await?;
    sandbox.pause(server)?;
    assert!(kubectl(sandbox, "cluster-2", &["get", "--raw=/readyz", "--request-timeout=1s"]).is_err());
    sandbox.start(server).await?;
    assert_eq!(sandbox.pid(server), pid);
    eventually(async || {
        kubectl(sandbox, "cluster-2", &["create", "configmap", "note"])?;
        kubectl(sandbox, "cluster-2", &["delete", "configmap", "note"])?;
        let key = BASE64_STANDARD.encode("/cluster-2/configmaps/default/note");
        ensure!(fs::read_to_string(sandbox.log("writes"))?.contains(&key), "not recorded yet");
        Ok(())
    })
    .await;
    Ok(())
}

async fn runs_other_processes(sandbox: &Sandbox) -> Result<()> {
    sandbox.spawn("guest", "sleep", ["600"])?;
    let first = sandbox.pid("guest").context("not running")?;
    assert!(sandbox.spawn("guest", "sleep", ["600"]).is_err());
    sandbox.kill("guest").await?;
    assert_eq!(sandbox.pid("guest"), None);
    sandbox.start("guest").await?;
    assert_ne!(sandbox.pid("guest").context("not running")?, first);

    sandbox.stop("guest").await?;
    sandbox.spawn("guest", "echo", ["last $words; as 'typed'"])?;
    let death = eventually(async || sandbox.check_running().err().context("no death yet")).await.to_string();
    assert!(death.starts_with("guest has ended") && death.ends_with("last $words; as 'typed'"), "{death}");
    assert!(sandbox.spawn("../guest", "sleep", ["600"]).is_err());
    assert!(sandbox.spawn("guest", "./absent", ["600"]).is_err());
    Ok(())
}

fn widget(name: &str) -> Value {
    object("example.test/v1", "Widget", name, json!({}))
}

fn object(api_version: &str, kind: &str, name: &str, mut fields: Value) -> Value {
    fields["apiVersion"] = json!(api_version);
    fields["kind"] = json!(kind);
    fields["metadata"] = json!({"name": name});
    fields
}

fn apply(sandbox: &Sandbox, member: &str, objects: &[Value]) -> Result<String> {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    fs::write(sandbox.state_dir().join("objects.json"), list.to_string())?;
    kubectl(sandbox, member, &["apply", "--server-side", "-f", "objects.json"])
}

fn kubectl(sandbox: &Sandbox, member: &str, args: &[&str]) -> Result<String> {
    let mut kubectl = Command::new(Sandbox::kubectl().context("kubectl is not installed")?);
    kubectl.env_clear().env("HOME", sandbox.state_dir()).current_dir(sandbox.state_dir());
    run(kubectl.arg("--kubeconfig").arg(sandbox.kubeconfig(member)).args(args))
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
