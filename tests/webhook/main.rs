//! The admission webhook, through kubectl and a real API server.
//!
//! The API server accepts a write if its review takes over 2 s, so on a loaded machine any refusal or warning can be
//! missed. The tests therefore repeat a request until they get the expected answer, as a dry run where they can.

mod callers;
mod instances;
mod outages;
mod proposals;
mod refusals;
mod warnings;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::Kind;
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_sandbox::HUB;
use pilotage_tests::world::{NamespaceClient, Tenant, World, block_on, eventually, text};
use serde_json::{Value, json};

const OPT_OUT: &str = "pilotage.dev/admission";
const DRY_APPLY: &str = "apply --dry-run=server --validate=false -f -";
const DENIED: &str = "admission webhook \"policies.pilotage.dev\" denied the request";

static WORLD: LazyLock<World> = LazyLock::new(|| World::start(0));

/// Where the sandbox's hub has its webhook.
static ADDRESS: LazyLock<SocketAddr> = LazyLock::new(|| {
    let args = std::fs::read_to_string(WORLD.sandbox.state_dir().join("hub.args.json")).expect("the sandbox is up");
    args.split('"').find_map(|arg| arg.strip_prefix("--webhook-listen=")?.parse().ok()).expect("the webhook is on")
});

/// Whether the hub runs with the flags that most tests share.
static IS_USUAL: RwLock<bool> = RwLock::new(false);

fn free_address() -> SocketAddr {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|listener| listener.local_addr()).expect("a port is free")
}

fn admin() -> NamespaceClient {
    WORLD.namespace_on(HUB, DEFAULT_HUB_NAMESPACE)
}

/// Creates a tenant. The hub runs with its usual flags until the caller drops the guard.
fn tenant(namespace: &str) -> (Tenant, RwLockReadGuard<'static, bool>) {
    let guard = IS_USUAL.read().unwrap_or_else(PoisonError::into_inner);
    if *guard {
        return (WORLD.tenant_with_webhook(namespace), guard);
    }
    drop(guard);
    let mut guard = IS_USUAL.write().unwrap_or_else(PoisonError::into_inner);
    let tenant = WORLD.tenant_with_webhook(namespace);
    if !*guard {
        WORLD.restart_hub(&[]);
        until_refusing(&tenant);
        *guard = true;
    }
    (tenant, RwLockWriteGuard::downgrade(guard))
}

/// Creates a tenant for a test that may stop or restart the hub until it drops the guard.
fn exclusive_tenant(namespace: &str) -> (Tenant, RwLockWriteGuard<'static, bool>) {
    let mut guard = IS_USUAL.write().unwrap_or_else(PoisonError::into_inner);
    *guard = false;
    (WORLD.tenant_with_webhook(namespace), guard)
}

/// Registers clusters that have no agent, each with the label `name`.
fn clusters(tenant: &Tenant, cluster_names: &[&str]) {
    for name in cluster_names {
        tenant.cluster(name, "");
    }
}

/// The manifest of a policy. Unless the spec says otherwise, it targets every Gateway.
fn policy(ns: &NamespaceClient, kind: Kind, name: &str, mut spec: Value) -> Value {
    if spec["targetRefs"].is_null() && spec["targetSelector"].is_null() {
        spec["targetSelector"] = json!({});
    }
    ns.manifest(kind, name, json!({"spec": spec}))
}

/// The PlacementPolicy `rule`, with this CEL filter.
fn filter(ns: &NamespaceClient, source: &str) -> Value {
    policy(ns, Kind::PlacementPolicy, "rule", json!({"cel": {"filter": source}}))
}

fn broken(ns: &NamespaceClient) -> Value {
    filter(ns, "clustr.name == 'a'")
}

/// Runs kubectl, and returns a line with `accepted` or `refused` followed by what kubectl printed on stderr.
fn kubectl_says(ns: &NamespaceClient, args: &str, input: &Value) -> String {
    let ran = ns.kubectl(args, &input.to_string());
    format!("{}\n{}", if ran.code == Some(0) { "accepted" } else { "refused" }, ran.err).trim_end().to_owned()
}

/// Waits until a dry run is refused with these words.
#[track_caller]
fn until_refused(ns: &NamespaceClient, manifest: &Value, words: &str) -> String {
    eventually(|| kubectl_says(ns, DRY_APPLY, manifest), |output| output.contains(DENIED) && output.contains(words))
}

#[track_caller]
fn until_refusing(ns: &NamespaceClient) {
    until_refused(ns, &broken(ns), "clustr");
}

/// Waits until a dry run is accepted with exactly these warnings. Each is given by the start of its text.
#[track_caller]
fn until_warned(ns: &NamespaceClient, manifest: &Value, warnings: &[&str]) -> String {
    eventually(|| kubectl_says(ns, DRY_APPLY, manifest), |output| has_just(output, warnings))
}

fn has_just(output: &str, warnings: &[&str]) -> bool {
    let lines: Vec<&str> = output.lines().collect();
    lines[0] == "accepted"
        && lines.len() == 1 + warnings.len()
        && lines[1..].iter().zip(warnings).all(|(line, start)| line.starts_with(&format!("Warning: {start}")))
}

/// The hub's entry in the ValidatingWebhookConfiguration, or null.
fn entry(ns: &NamespaceClient) -> Value {
    ns.get(Kind::ValidatingWebhookConfiguration, "pilotage")["webhooks"][0].clone()
}

/// Calls a webhook as the API server would, with the settings in its entry of the configuration.
struct Caller {
    client: reqwest::Client,
    url: String,
}

impl Caller {
    /// Connects to `address`, whatever address the entry names.
    fn new(entry: &Value, address: SocketAddr, identity: Option<&str>) -> Self {
        #[expect(deprecated, reason = "ring is the one TLS provider that we link")]
        drop(rustls::crypto::ring::default_provider().install_default());
        let (config, service) = (&entry["clientConfig"], &entry["clientConfig"]["service"]);
        let bundle = STANDARD.decode(text(&config["caBundle"])).expect("the bundle is base64");
        let trusted = reqwest::Certificate::from_pem_bundle(&bundle).expect("the bundle is PEM");
        let mut client = reqwest::Client::builder().no_proxy().tls_certs_only(trusted);
        if let Some(pem) = identity {
            client = client.identity(reqwest::Identity::from_pem(pem.as_bytes()).expect("the identity is PEM"));
        }
        let (host, path) = match config["url"].as_str().and_then(|url| url.rsplit_once('/')) {
            Some((_, token)) => (address.ip().to_string(), format!("/{token}")),
            None => (
                format!("{}.{}.svc", text(&service["name"]), text(&service["namespace"])),
                text(&service["path"]).into(),
            ),
        };
        let client = client.resolve(&host, address).build().expect("a client can be made");
        Self { client, url: format!("https://{host}:{}{path}", address.port()) }
    }

    /// Returns the HTTP status and the body, or the error if there is no response.
    async fn post(&self, body: String) -> String {
        match self.client.post(&self.url).body(body).send().await {
            Ok(answer) => format!("{} {}", answer.status().as_u16(), answer.text().await.unwrap_or_default()),
            Err(error) => format!("failed: {error:?}"),
        }
    }

    /// Waits until the review of this object's creation gets an answer with these words.
    #[track_caller]
    fn until_answered(&self, object: &Value, words: &str) -> String {
        eventually(|| block_on(self.post(review(object))), |answer| answer.contains(words))
    }
}

fn review(object: &Value) -> String {
    json!({"request": {"uid": fastrand::u64(..).to_string(), "operation": "CREATE", "object": object}}).to_string()
}
